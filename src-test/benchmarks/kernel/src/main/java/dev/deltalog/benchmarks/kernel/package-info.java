/** The benchmark's jobs on Delta Kernel. */
@NullMarked
package dev.deltalog.benchmarks.kernel;

import org.jspecify.annotations.NullMarked;
