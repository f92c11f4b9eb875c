/** Reads a single log file apart from its table. */
@NullMarked
package dev.deltalog.runtime.internal.inspect;

import org.jspecify.annotations.NullMarked;
