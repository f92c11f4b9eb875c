/** Decides when to checkpoint, compact, publish and clean up, and does so safely beside other writers. */
@NullMarked
package dev.deltalog.runtime.internal.upkeep;

import org.jspecify.annotations.NullMarked;
