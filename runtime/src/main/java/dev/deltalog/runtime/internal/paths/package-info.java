/** Paths as the log spells them, the locations that they stand for, and the identity of a logical file. */
@NullMarked
package dev.deltalog.runtime.internal.paths;

import org.jspecify.annotations.NullMarked;
