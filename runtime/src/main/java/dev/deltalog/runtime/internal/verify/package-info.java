/** Holds every file of a log to a plain forward replay, which shares no reconciliation code with snapshots. */
@NullMarked
package dev.deltalog.runtime.internal.verify;

import org.jspecify.annotations.NullMarked;
