package dev.deltalog.runtime.internal.parquet.format;

import java.util.Arrays;

/** Bytes of a file, held in memory and never changed. */
final class Block {
    private final long start;
    private final byte[] bytes;

    Block(long start, byte[] bytes) {
        this.start = start;
        this.bytes = bytes;
    }

    byte[] bytes() {
        return bytes;
    }

    boolean holds(long from, long to) {
        return from >= start && to <= start + bytes.length;
    }

    Block copy(long from, long to) {
        return new Block(from, Arrays.copyOfRange(bytes, offsetOf(from), offsetOf(to)));
    }

    int offsetOf(long position) {
        return (int) (position - start);
    }
}
