/** Keeps a log quick to read: checkpoints, checksums, compactions, publishing and clean-up. */
@NullMarked
package dev.deltalog.runtime.internal.upkeep;

import org.jspecify.annotations.NullMarked;
