/** Fills in and corrects the parts of new metadata that a caller should not have to get right. */
@NullMarked
package dev.deltalog.runtime.internal.txn.completion;

import org.jspecify.annotations.NullMarked;
