/** Derives each version checksum from the one before it, and only where the result is certain. */
@NullMarked
package dev.deltalog.runtime.internal.checksum;

import org.jspecify.annotations.NullMarked;
