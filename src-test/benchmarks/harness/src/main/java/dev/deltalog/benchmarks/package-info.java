/** Makes seeded logs, runs each library on them in a JVM of its own, and compares answers and costs. */
@NullMarked
package dev.deltalog.benchmarks;

import org.jspecify.annotations.NullMarked;
