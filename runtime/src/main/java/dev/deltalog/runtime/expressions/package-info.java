/** Predicates over a table's columns. Start at {@code Expressions}. */
@NullMarked
package dev.deltalog.runtime.expressions;

import org.jspecify.annotations.NullMarked;
