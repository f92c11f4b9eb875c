package dev.deltalog.suites.maintenance;

import static dev.deltalog.suites.maintenance.VacuumTest.FULL;
import static dev.deltalog.suites.maintenance.VacuumTest.LITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogListener;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.LogVerification;
import dev.deltalog.runtime.MetadataChangedException;
import dev.deltalog.runtime.StorageException;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.maintenance.Vacuum;
import dev.deltalog.runtime.reports.ProgressReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Plans that are applied late, and runs that fail or are killed. */
class VacuumApplyTest {
    @TempDir
    Path folder;

    private TableFixture table;

    /** Fails as the settings say: to list one name, to delete another, and like a killed process at the third. */
    public static final class FailingFileSystem extends RawLocalFileSystem {
        @Override
        public FileStatus[] listStatus(org.apache.hadoop.fs.Path directory) throws IOException {
            if (directory.getName().equals(getConf().get("fs.file.unlisted"))) {
                throw new IOException("connection reset");
            }
            return super.listStatus(directory);
        }

        @Override
        public boolean delete(org.apache.hadoop.fs.Path file, boolean recursive) throws IOException {
            if (file.getName().equals(getConf().get("fs.file.fatal"))) {
                throw new InternalError("killed");
            }
            return !file.getName().equals(getConf().get("fs.file.undeleted")) && super.delete(file, recursive);
        }
    }

    @BeforeEach
    void writeGarbage() {
        table = TableFixture.withStoppedClock(folder.resolve("table"));
        table.storeAndAppend("a", "p/b", "q/c", "live");
        table.remove("a", "p/b", "q/c");
        table.passDays(8);
    }

    private DeltaLog failing(String how, String name) {
        Configuration configuration = new Configuration(false);
        configuration.set("fs.file.impl", FailingFileSystem.class.getName());
        configuration.set("fs.file." + how, name);
        return table.open(configuration, DeltaLogOptions.defaults().withThreads(1));
    }

    /** A log on which something happens just as the deleting starts, after the plan was checked. */
    private DeltaLog beforeDeleting(Runnable event) {
        return table.open(new Configuration(false), DeltaLogOptions.defaults().withListener(new DeltaLogListener() {
            @Override
            public void onProgress(ProgressReport report) {
                if (report.getStep().equals("deleting") && report.getDone() == 0) {
                    event.run();
                }
            }
        }));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLatePlanSparesWhatCameBackOrWasWrittenAgainAndAddsNothing(boolean lite) {
        table.storeAndAppend("newer");
        Vacuum vacuum = Vacuum.plan(table.log, FULL.withLite(lite));
        table.begin().add(TableFixture.file("a")).commit("WRITE");
        table.remove("a", "newer");
        table.store("p/b");
        table.passDays(20);
        table.log.snapshot().checkpoint();

        assertThat(vacuum.apply().getDeletedFiles().getExamples()).containsExactly("q/c");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLatePlanSeesNewLinksAndNewTables(boolean lite) throws IOException {
        Vacuum vacuum = Vacuum.plan(table.log, FULL.withLite(lite));
        Files.createSymbolicLink(table.root.resolve("p"), Files.move(table.root.resolve("p"), folder.resolve("moved")));
        table.store("q/_delta_log/00000000000000000000.json");

        assertThat(vacuum.apply().getDeletedFiles().getExamples()).containsExactly("a");
        assertThat(folder.resolve("moved/b")).exists();
    }

    @Test
    void aLatePlanFollowsARaisedRetention() {
        Vacuum byTable = Vacuum.plan(table.log);
        Vacuum byCaller = Vacuum.plan(table.log, FULL.withRetention(Duration.ofDays(7)));
        table.begin()
                .setProperty("delta.deletedFileRetentionDuration", "interval 9 days")
                .commit("SET TBLPROPERTIES");

        assertThat(byTable.apply().getDeletedFiles().getCount()).isZero();
        assertThatThrownBy(byCaller::apply).hasMessageContaining("below the table's 9 days");
    }

    @Test
    void aLatePlanStopsAtAnUnknownFeatureOrAnotherTable() throws IOException {
        Vacuum vacuum = Vacuum.plan(table.log);
        Vacuum later = Vacuum.plan(table.log);
        table.commitRaw("{'protocol':{'minReaderVersion':1,'minWriterVersion':7,'writerFeatures':['blobs']}}");
        assertThatThrownBy(vacuum::apply).isInstanceOf(UnsupportedTableException.class);

        Files.move(table.root.resolve("_delta_log"), folder.resolve("dropped"));
        TableFixture another = TableFixture.withStoppedClock(folder.resolve("another"));
        List.of("x", "y", "z").forEach(another::storeAndAppend);
        Files.move(another.root.resolve("_delta_log"), table.root.resolve("_delta_log"));
        assertThatThrownBy(later::apply).isInstanceOf(MetadataChangedException.class);
        assertThat(table.stored()).contains("a", "p/b", "q/c");
    }

    @Test
    void aCommitDuringTheRunKeepsItsFiles() {
        DeltaLog log =
                beforeDeleting(() -> table.begin().add(TableFixture.file("p/b")).commit("WRITE"));
        assertThat(Vacuum.plan(log).apply().getDeletedFiles().getExamples()).containsExactly("a", "q/c");
    }

    @Test
    void aRetentionThatGrowsDuringTheRunStopsIt() throws IOException {
        DeltaLog log = beforeDeleting(() -> table.begin()
                .setProperty("delta.deletedFileRetentionDuration", "interval 9 days")
                .commit("SET TBLPROPERTIES"));

        assertThatThrownBy(Vacuum.plan(log)::apply).isInstanceOf(MetadataChangedException.class);
        assertThat(table.stored()).hasSize(4);
    }

    @Test
    void theCommitsOfAVacuumCleanUpNoHistory() throws IOException {
        table.begin()
                .setProperty("delta.enableExpiredLogCleanup", "true")
                .setProperty("delta.checkpointInterval", "1")
                .commit("SET TBLPROPERTIES");
        table.pass(Duration.between(table.clock().instant(), Instant.now().plus(Duration.ofDays(40))));

        assertThat(table.vacuum(FULL)).hasSize(3);

        assertThat(table.log.earliestVersion()).isZero();
        assertThat(table.logFile(5, "checkpoint.parquet")).exists();
        assertThat(table.log.planCleanup().getFiles()).isNotEmpty();
    }

    @Test
    void aFailedListingStopsTheRun() {
        assertThatThrownBy(() -> Vacuum.plan(failing("unlisted", "q")))
                .isInstanceOf(StorageException.class)
                .hasMessageContainingAll("Cannot list", "/q", "connection reset");
        assertThat(Vacuum.plan(failing("unlisted", "q"), LITE).getFiles().getCount())
                .isEqualTo(3);
    }

    @Test
    void aFailedDeleteIsReportedAndLeftToTheNextRun() {
        assertThatThrownBy(Vacuum.plan(failing("undeleted", "b"), LITE)::apply)
                .isInstanceOf(StorageException.class)
                .hasMessageContainingAll("p/b", "2 others went");
        assertThat(table.lastCommits(1)).singleElement().asString().contains("FAILED", "numDeletedFiles:2");
        assertThat(table.vacuum(LITE)).containsExactly("p/b");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aKilledRunLeavesAValidTableAndCanBeRunAgain(boolean lite) throws IOException {
        assertThatThrownBy(Vacuum.plan(failing("fatal", "b"), FULL.withLite(lite))::apply)
                .hasMessage("killed");

        assertThat(table.lastCommits(1)).singleElement().asString().startsWith("VACUUM START");
        assertThat(LogVerification.of(table.log).getProblems()).isEmpty();
        assertThat(table.vacuum(FULL.withLite(lite))).contains("p/b").doesNotContain("a");
        assertThat(table.stored()).containsExactly("live");
    }
}
