/** The benchmark's jobs on deltalog, and the JMH benchmarks of its codecs and file names. */
@NullMarked
package dev.deltalog.benchmarks.deltalog;

import org.jspecify.annotations.NullMarked;
