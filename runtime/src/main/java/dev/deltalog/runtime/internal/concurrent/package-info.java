/** Reads many files at once, within a bounded window. */
@NullMarked
package dev.deltalog.runtime.internal.concurrent;

import org.jspecify.annotations.NullMarked;
