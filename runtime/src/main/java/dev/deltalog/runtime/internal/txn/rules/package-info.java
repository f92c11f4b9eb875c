/** The rules that belong to no table feature, and the book that runs every rule. */
@NullMarked
package dev.deltalog.runtime.internal.txn.rules;

import org.jspecify.annotations.NullMarked;
