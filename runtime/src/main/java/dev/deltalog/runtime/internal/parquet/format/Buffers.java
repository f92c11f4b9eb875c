package dev.deltalog.runtime.internal.parquet.format;

/** Sizes for buffers that are reused from page to page. */
final class Buffers {
    private Buffers() {}

    /** Adds an eighth to a size above the usual one, so that a slightly larger page does not need another new buffer. */
    static int withHeadroom(int needed, int usual) {
        return needed <= usual ? needed : (int) Math.min(Integer.MAX_VALUE - 8, needed + needed / 8L);
    }
}
