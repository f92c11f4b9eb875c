/** Reads and writes the actions in Parquet checkpoints and sidecars, through codecs generated from the schemas. */
@NullMarked
@GenerateParquet(SingleActionSchema.class)
package dev.deltalog.runtime.internal.parquet;

import dev.deltalog.generator.internal.parquet.GenerateParquet;
import dev.deltalog.model.SingleActionSchema;
import org.jspecify.annotations.NullMarked;
