/** Lands a prepared commit: checks for conflicts, claims a version, and retries. */
@NullMarked
package dev.deltalog.runtime.internal.txn.publish;

import org.jspecify.annotations.NullMarked;
