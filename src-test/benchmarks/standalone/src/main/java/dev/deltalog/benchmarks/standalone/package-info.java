/** The benchmark's jobs on Delta Standalone. */
@NullMarked
package dev.deltalog.benchmarks.standalone;

import org.jspecify.annotations.NullMarked;
