/** Writes and checks the symlink manifests, which list a table's live files for readers that do not know the log. */
@NullMarked
package dev.deltalog.runtime.internal.txn.manifest;

import org.jspecify.annotations.NullMarked;
