package dev.deltalog.runtime.internal.parquet.format;

import java.util.Arrays;

/** A range of a file's bytes, held in memory and never changed. Positions count from the start of the file. */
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
