/** Collects what a transaction asks for, and completes it into a commit that is ready to publish. */
@NullMarked
package dev.deltalog.runtime.internal.txn;

import org.jspecify.annotations.NullMarked;
