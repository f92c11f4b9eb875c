/** Reads many files at once, within a budget of threads and memory. */
@NullMarked
package dev.deltalog.runtime.internal.io.concurrent;

import org.jspecify.annotations.NullMarked;
