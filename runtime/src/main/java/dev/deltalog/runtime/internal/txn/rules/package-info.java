/** The rules that a commit must meet. */
@NullMarked
package dev.deltalog.runtime.internal.txn.rules;

import org.jspecify.annotations.NullMarked;
