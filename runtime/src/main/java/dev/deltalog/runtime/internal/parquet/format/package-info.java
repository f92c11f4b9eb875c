/** Reads and writes the Parquet file format, using parquet-java's structures and encodings. It knows no actions. */
@NullMarked
package dev.deltalog.runtime.internal.parquet.format;

import org.jspecify.annotations.NullMarked;
