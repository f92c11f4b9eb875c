package dev.deltalog.runtime.internal.skipping;

/** One side of a comparison. Its range is a constant, or comes from a file's partition values or statistics. */
interface Operand {
    /** Picks from the ranges of a file's partition columns and data columns, which are indexed by slot. */
    Range in(Range[] partitions, Range[] data);

    static Operand constant(Range range) {
        return (partitions, data) -> range;
    }

    static Operand partition(int slot) {
        return (partitions, data) -> partitions[slot];
    }

    static Operand data(int slot) {
        return (partitions, data) -> data[slot];
    }
}
