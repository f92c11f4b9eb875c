package dev.deltalog.suites.maintenance;

import static dev.deltalog.suites.maintenance.VacuumTest.FULL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogListener;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.TableBusyException;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.maintenance.Clone;
import dev.deltalog.runtime.maintenance.Register;
import dev.deltalog.runtime.maintenance.Restore;
import dev.deltalog.runtime.maintenance.Vacuum;
import dev.deltalog.runtime.maintenance.VacuumOptions;
import dev.deltalog.runtime.reports.ProgressReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A vacuum that logs no commits meets a job that needs an expired file again. */
class VacuumAndRestoreTest {
    private static final VacuumOptions SILENT = FULL.withCommits(false);

    @TempDir
    Path folder;

    private TableFixture table;

    @BeforeEach
    void expireAFile() {
        table = TableFixture.withStoppedClock(folder.resolve("table"));
        table.storeAndAppend("a", "live");
        table.remove("a");
        table.passDays(8);
    }

    /** A log on which something happens when a job reaches the step. */
    private DeltaLog at(String step, Runnable event) {
        return table.open(new Configuration(false), DeltaLogOptions.defaults().withListener(new DeltaLogListener() {
            @Override
            public void onProgress(ProgressReport report) {
                if (report.getStep().equals(step) && report.getDone() == 0) {
                    event.run();
                }
            }
        }));
    }

    private void setRetention(int days) {
        table.begin()
                .setProperty("delta.deletedFileRetentionDuration", "interval " + days + " days")
                .commit("SET TBLPROPERTIES");
    }

    @Test
    void aRestoreAndACloneOfAnOldVersionAreRefusedWhileAVacuumRuns() throws IOException {
        List<Throwable> refusals = new ArrayList<>();
        DeltaLog clone = DeltaLog.forTable(
                new Configuration(false), folder.resolve("clone").toString());
        Vacuum.plan(
                        at("deleting", () -> {
                            setRetention(30);
                            refusals.add(catchThrowable(
                                    () -> Restore.plan(table.log, 1).apply()));
                            refusals.add(catchThrowable(() ->
                                    Clone.plan(table.log.snapshotAt(1), clone).apply()));
                            refusals.add(catchThrowable(() ->
                                    Clone.plan(table.log.snapshot(), clone).apply()));
                            setRetention(7);
                        }),
                        SILENT)
                .apply();

        assertThat(refusals.subList(0, 2))
                .allSatisfy(refusal -> assertThat(refusal)
                        .isInstanceOf(TableBusyException.class)
                        .hasMessageContaining("A vacuum is running"));
        assertThat(refusals.get(2)).isNull();
        assertThat(table.stored()).containsExactly("live");
    }

    @Test
    void anOldFileIsNotRegisteredWhileOrAfterAVacuumDeletesIt() {
        Register old = Register.plan(table.log.snapshot(), List.of(TableFixture.file("a")));
        Register late = Register.plan(table.log.snapshot(), List.of(TableFixture.file("a")));
        Register young = Register.plan(
                table.log.snapshot(), List.of(TableFixture.file("new").withModificationTime(table.millis())));

        Vacuum.plan(
                        at("deleting", () -> {
                            assertThatThrownBy(old::apply).isInstanceOf(TableBusyException.class);
                            assertThat(young.apply()).isPresent();
                        }),
                        SILENT)
                .apply();

        assertThatThrownBy(late::apply)
                .isInstanceOf(InvalidCommitException.class)
                .hasMessageContaining("gone");
    }

    @Test
    void aVacuumIsRefusedWhileARestoreRuns() {
        Vacuum vacuum = Vacuum.plan(table.log, SILENT);
        setRetention(30);
        List<Throwable> refusals = new ArrayList<>();

        Restore.plan(at("committing", () -> refusals.add(catchThrowable(vacuum::apply))), 1)
                .apply();

        assertThat(refusals.get(0)).isInstanceOf(TableBusyException.class).hasMessageContaining("A restore");
        assertThat(table.vacuum(SILENT)).isEmpty();
    }

    /** This is how release 0.3.0 stores a lease. */
    @Test
    void theLeaseOfAKilledVacuumEnds() throws IOException {
        Path markers = Files.createDirectory(table.root.resolve("_delta_log/_markers"));
        Path lease =
                Files.createFile(markers.resolve("lease-vacuum-until-" + (table.millis() + 3_600_000) + "-killed"));
        setRetention(30);
        assertThatThrownBy(Restore.plan(table.log, 1)::apply)
                .hasMessageContainingAll("2020-01-09T01:00:00Z", lease.toString());

        table.pass(Duration.ofHours(1));
        assertThat(Restore.plan(table.log, 1).apply()).isPresent();

        table.passDays(2);
        table.vacuum(SILENT);
        assertThat(lease).doesNotExist();
    }

    @Test
    void aVacuumThatStallsPastItsLeaseDeletesNothingMore() throws IOException {
        Vacuum vacuum = Vacuum.plan(at("deleting", () -> table.pass(Duration.ofHours(2))), SILENT);

        assertThatThrownBy(vacuum::apply).isInstanceOf(TableBusyException.class).hasMessageContaining("stalled");
        assertThat(table.stored()).contains("a");
    }
}
