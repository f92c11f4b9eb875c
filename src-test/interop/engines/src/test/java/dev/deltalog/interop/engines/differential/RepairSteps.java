package dev.deltalog.interop.engines.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.FileLocations;
import dev.deltalog.runtime.LogVerification;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.maintenance.Repair;
import dev.deltalog.runtime.maintenance.RewriteBin;
import dev.deltalog.runtime.maintenance.RewritePlanner;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The steps that put a table's files in order. */
final class RepairSteps {
    private RepairSteps() {}

    /** Writes a file for each bin that the planner gives. */
    record RewriteBins() implements Step {
        @Override
        public void run(Table table) {
            DataFiles files = new DataFiles(table);
            Transaction transaction = table.transaction();
            for (RewriteBin bin :
                    RewritePlanner.of(table.log().snapshot()).purging().bins()) {
                List<Long> others = new ArrayList<>(table.rows().ids());
                bin.getFiles().forEach(file -> others.removeAll(files.liveIds(file)));
                transaction.rewrite(
                        bin.getFiles(),
                        files.write(table.rows().without(others)).stream()
                                .map(file -> file.withPartitionValues(bin.getPartitionValues()))
                                .toList());
            }
            transaction.commit("OPTIMIZE");
        }
    }

    /** Repairs the loss of the file that holds a row. The file then returns, since the change feed and a restore need it. */
    record LoseFile(long id) implements Step {
        @Override
        public boolean fits(Table table) {
            return table.rows().ids().contains(id);
        }

        @Override
        public void run(Table table) {
            AddFile file = new DataFiles(table).holding(id);
            Path location = Path.of(FileLocations.resolve(table.log().getTableRoot(), file)
                    .toUri()
                    .getPath());
            Path aside = location.resolveSibling("_aside");
            move(location, aside);
            try {
                Files.writeString(table.root().resolve("_delta_log/_last_checkpoint"), "{");
                // The file may be the table's only one.
                Repair repair = Repair.planForced(table.log());
                assertThat(repair.getUnresolvedProblems()).isEmpty();
                repair.apply();
                assertThat(LogVerification.includingData(table.log()).getProblems())
                        .isEmpty();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            } finally {
                move(aside, location);
            }
        }

        @Override
        public Rows expected(Table table) {
            DataFiles files = new DataFiles(table);
            return table.rows().without(files.liveIds(files.holding(id)));
        }

        private static void move(Path from, Path to) {
            assertThat(from.toFile().renameTo(to.toFile())).isTrue();
        }
    }
}
