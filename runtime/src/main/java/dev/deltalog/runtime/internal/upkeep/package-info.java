/**
 * Writes checkpoints and compactions, publishes ratified commits and cleans up the log, while others may be writing.
 */
@NullMarked
package dev.deltalog.runtime.internal.upkeep;

import org.jspecify.annotations.NullMarked;
