package dev.deltalog.runtime.internal.parquet;

/** The rows of a Parquet file from {@code from} up to, but not including, {@code to}. */
public record RowRange(long from, long to) {}
