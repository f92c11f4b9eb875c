/** Decides from partition values and statistics which files cannot hold a matching row. */
@NullMarked
package dev.deltalog.runtime.internal.skipping;

import org.jspecify.annotations.NullMarked;
