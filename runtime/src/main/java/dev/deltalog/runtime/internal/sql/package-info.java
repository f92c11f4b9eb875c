/** Reads and prints predicates as SQL. */
@NullMarked
package dev.deltalog.runtime.internal.sql;

import org.jspecify.annotations.NullMarked;
