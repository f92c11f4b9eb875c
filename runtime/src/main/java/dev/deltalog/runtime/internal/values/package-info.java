/** Turns the text in a log into typed values and back: partition values, statistics and paths. */
@NullMarked
package dev.deltalog.runtime.internal.values;

import org.jspecify.annotations.NullMarked;
