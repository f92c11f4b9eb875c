package dev.deltalog.benchmarks.deltalog;

import dev.deltalog.runtime.DeltaLog;

/** Checkpoints a table, for the workloads that would take Spark too long. The second argument asks for more appends and checkpoints. */
public final class Checkpoint {
    private Checkpoint() {}

    public static void main(String[] arguments) {
        DeltaLog log = DeltaLog.forTable(arguments[0]);
        log.snapshot().checkpoint();
        for (int more = Integer.parseInt(arguments[1]); more > 0; more--) {
            log.snapshotAt(Jobs.append(log.snapshot())).checkpoint();
        }
    }
}
