package dev.deltalog.runtime.internal.parquet.format;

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

    int offsetOf(long position) {
        return (int) (position - start);
    }
}
