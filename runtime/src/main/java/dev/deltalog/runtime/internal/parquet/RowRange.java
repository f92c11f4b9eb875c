package dev.deltalog.runtime.internal.parquet;

import java.io.Serializable;

/** The rows of a Parquet file from {@code from} up to, but not including, {@code to}. */
public record RowRange(long from, long to) implements Serializable {}
