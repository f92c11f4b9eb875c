/** Checks every file of a log against a simple forward replay, which shares no reconciliation code with snapshots. */
@NullMarked
package dev.deltalog.runtime.internal.jobs.verify;

import org.jspecify.annotations.NullMarked;
