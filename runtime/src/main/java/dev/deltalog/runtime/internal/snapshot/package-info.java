/** Reconciles the actions of a log segment into the state of the table. */
@NullMarked
package dev.deltalog.runtime.internal.snapshot;

import org.jspecify.annotations.NullMarked;
