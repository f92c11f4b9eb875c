/** Finds what a log holds that the model does not declare, and writes the Java declarations for it. */
@NullMarked
package dev.deltalog.runtime.internal.jobs.drift;

import org.jspecify.annotations.NullMarked;
