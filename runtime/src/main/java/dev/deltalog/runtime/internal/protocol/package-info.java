/** The registries of table properties and table features, and what a protocol allows and forbids. */
@NullMarked
package dev.deltalog.runtime.internal.protocol;

import org.jspecify.annotations.NullMarked;
