package dev.deltalog.benchmarks;

import java.util.List;

/** An operation on a table, and how it is timed. Each kind starts with one run that checks the answer thoroughly. */
record Task(String operation, Table table, Timing timing, List<String> jvmOptions) {
    enum Timing {
        RUNS,
        MANY_RUNS,
        ONCE,
        LAUNCHES,
        COMMAND,
        COMMAND_WITHOUT_ARCHIVE
    }

    /** Runs two to four in a new JVM, which are the state that most services see. */
    static Task runs(String operation, Table table) {
        return new Task(operation, table, Timing.RUNS, List.of());
    }

    /** Hundreds of runs, for an operation that takes a millisecond. */
    static Task manyRuns(String operation, Table table) {
        return new Task(operation, table, Timing.MANY_RUNS, List.of());
    }

    /** The first run alone, for an operation that has only to complete. */
    static Task once(String operation, Table table) {
        return new Task(operation, table, Timing.ONCE, List.of());
    }

    /** From the launch of a JVM to the answer. */
    static Task launches(String operation, Table table) {
        return new Task(operation, table, Timing.LAUNCHES, List.of());
    }

    /** {@code ./deltalog} from its launch to its end. The table goes after the words, which must not change it. */
    static Task command(String words, Table table) {
        return new Task(words, table, Timing.COMMAND, List.of());
    }

    Task withoutArchive() {
        return new Task(operation, table, Timing.COMMAND_WITHOUT_ARCHIVE, jvmOptions);
    }

    Task heap(int megabytes) {
        return new Task(operation, table, timing, Jvms.heap(megabytes));
    }

    @Override
    public String toString() {
        return operation + " on " + table.folder();
    }
}
