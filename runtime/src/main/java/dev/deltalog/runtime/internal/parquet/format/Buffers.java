package dev.deltalog.runtime.internal.parquet.format;

/** Sizes for buffers that are reused from page to page. */
final class Buffers {
    private Buffers() {}

    /** Pages of a column differ a little in size, so a buffer that must outgrow the usual size grows by more. */
    static int withHeadroom(int needed, int usual) {
        return needed <= usual ? needed : (int) Math.min(Integer.MAX_VALUE - 8, needed + needed / 8L);
    }
}
