/** Reads, checks and writes version checksums, the {@code .crc} files. They never overrule the log. */
@NullMarked
package dev.deltalog.runtime.internal.checksum;

import org.jspecify.annotations.NullMarked;
