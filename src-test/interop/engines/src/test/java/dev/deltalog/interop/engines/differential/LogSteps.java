package dev.deltalog.interop.engines.differential;

import dev.deltalog.runtime.maintenance.Vacuum;
import dev.deltalog.runtime.maintenance.VacuumOptions;
import java.time.Duration;
import java.util.Optional;

/** The steps that write or delete files, and change no version. */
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

    /** Vacuums a copy without any retention, as later steps go back to old versions. Spark must still read its rows. */
    record VacuumCopy(boolean lite) implements Step {
        @Override
        public boolean fits(Table table) {
            return !lite || table.log().earliestVersion() == 0;
        }

        @Override
        public void run(Table table) {
            Table copy = table.twin();
            VacuumOptions options = VacuumOptions.defaults()
                    .withRetention(Duration.ZERO)
                    .withForce(true)
                    .withLite(lite);
            Vacuum.plan(copy.log(), options).apply();
            Readers.checkRows(copy.after(table.rows()), new Tally());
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
            table.log().writeCompaction(version - commits + 1, version);
        }
    }
}
