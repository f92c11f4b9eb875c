/** Reads checkpoints of every form as one thing. */
@NullMarked
package dev.deltalog.runtime.internal.checkpoint;

import org.jspecify.annotations.NullMarked;
