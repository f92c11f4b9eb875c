/** The commits of a table in time: their timestamps, and time travel. */
@NullMarked
package dev.deltalog.runtime.internal.snapshot.history;

import org.jspecify.annotations.NullMarked;
