/** Reconciles a segment's actions into the state of the table. */
@NullMarked
package dev.deltalog.runtime.internal.replay;

import org.jspecify.annotations.NullMarked;
