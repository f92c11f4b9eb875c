/** Has Delta Spark write the checkpoints that the benchmarks read. */
@NullMarked
package dev.deltalog.benchmarks.spark;

import org.jspecify.annotations.NullMarked;
