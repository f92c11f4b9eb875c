package dev.deltalog.runtime.internal.parquet.format;

import java.util.Arrays;

/** Bytes of a file, held in memory and never changed. */
final class FileBytes {
    private final long start;
    private final byte[] bytes;

    FileBytes(long start, byte[] bytes) {
        this.start = start;
        this.bytes = bytes;
    }

    byte[] bytes() {
        return bytes;
    }

    boolean holds(long from, long to) {
        return from >= start && to <= start + bytes.length;
    }

    FileBytes copy(long from, long to) {
        return new FileBytes(from, Arrays.copyOfRange(bytes, offsetOf(from), offsetOf(to)));
    }

    int offsetOf(long position) {
        return (int) (position - start);
    }
}
