/** Emits the Parquet schema, reader and writer of each wire type. */
@NullMarked
package dev.deltalog.generator.internal.parquet;

import org.jspecify.annotations.NullMarked;
