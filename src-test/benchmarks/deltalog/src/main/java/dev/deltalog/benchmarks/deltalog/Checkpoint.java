package dev.deltalog.benchmarks.deltalog;

import java.nio.file.Path;

/** Checkpoints the table that is its one argument, for the workloads that would take Spark too long. */
public final class Checkpoint {
    private Checkpoint() {}

    public static void main(String[] arguments) {
        new Jobs().checkpoint(Path.of(arguments[0]));
    }
}
