/** Reads, checks and writes version checksums, the {@code .crc} files. They are evidence of damage. */
@NullMarked
package dev.deltalog.runtime.internal.checksum;

import org.jspecify.annotations.NullMarked;
