/** What a table's protocol allows, requires and forbids. */
@NullMarked
package dev.deltalog.runtime.internal.features;

import org.jspecify.annotations.NullMarked;
