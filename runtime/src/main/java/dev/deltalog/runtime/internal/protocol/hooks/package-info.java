/** What table features add to a commit. Each class of hooks is named by the entry of its feature. */
@NullMarked
package dev.deltalog.runtime.internal.protocol.hooks;

import org.jspecify.annotations.NullMarked;
