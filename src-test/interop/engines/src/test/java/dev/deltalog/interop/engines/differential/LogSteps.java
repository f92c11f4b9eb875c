package dev.deltalog.interop.engines.differential;

import java.util.Optional;

/** The steps that write files of the log other than commits. */
final class LogSteps {
    private LogSteps() {}

    record Checkpoint() implements Step {
        /** Spark has no statement for it, so {@link Trial} calls its API for this one. */
        static final String STATEMENT = "CHECKPOINT $t";

        @Override
        public void run(Table table) {
            table.log().snapshot().checkpoint();
        }

        @Override
        public Optional<String> sql(Table table) {
            return Optional.of(STATEMENT);
        }

        @Override
        public boolean isRoutine(Table table) {
            return true;
        }
    }

    /** Compacts the newest commits. */
    record CompactLog(int commits) implements Step {
        @Override
        public boolean fits(Table table) {
            return table.version() - commits + 1 >= table.log().earliestVersion();
        }

        @Override
        public void run(Table table) {
            long version = table.version();
            table.log().compact(version - commits + 1, version);
        }
    }
}
