package dev.deltalog.runtime.internal.io.concurrent;

import dev.deltalog.runtime.internal.report.Reporter;

/**
 * What the operations on one table run in: who counts their work, and how much memory they may take. It travels with the
 * table's storage and workers, so code that can read or write has it.
 */
public record OperationContext(Reporter reporter, MemoryBudget budget) {
    /** Without a listener, and with shares of the real heap. */
    public static final OperationContext DEFAULT = new OperationContext(Reporter.SILENT, MemoryBudget.OF_HEAP);
}
