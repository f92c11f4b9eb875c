/** The implementations of the public types that stand for a table, a snapshot, a scan and a transaction. */
@NullMarked
package dev.deltalog.runtime.internal.table;

import org.jspecify.annotations.NullMarked;
