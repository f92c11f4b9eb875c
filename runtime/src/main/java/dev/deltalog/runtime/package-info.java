/** Opens, reads and commits Delta tables. Start at {@code DeltaLog.forTable}. */
@NullMarked
package dev.deltalog.runtime;

import org.jspecify.annotations.NullMarked;
