/** Reads classic, multi-part and V2 checkpoints through one class. Writes checkpoints and {@code _last_checkpoint}. */
@NullMarked
package dev.deltalog.runtime.internal.checkpoint;

import org.jspecify.annotations.NullMarked;
