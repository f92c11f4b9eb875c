/** Converts statistics and partition values between the text in a log and typed values. */
@NullMarked
package dev.deltalog.runtime.internal.stats;

import org.jspecify.annotations.NullMarked;
