/** Reads checkpoints of every form as one thing, and writes them and {@code _last_checkpoint}. */
@NullMarked
package dev.deltalog.runtime.internal.checkpoint;

import org.jspecify.annotations.NullMarked;
