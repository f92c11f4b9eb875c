package dev.deltalog.suites.write;

import static dev.deltalog.suites.support.LogBuilder.add;
import static dev.deltalog.suites.support.Logs.paths;
import static dev.deltalog.suites.support.LongLog.pathsAt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.MetadataChangedException;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.TableNotFoundException;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.suites.support.LogBuilder;
import dev.deltalog.suites.support.LongLog;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A writer lists little of a long log, reads nothing twice, and still notices what has happened to the table. */
class LongLogCommitTest {
    private static final int LATEST = 407;

    private LongLog table;

    @BeforeEach
    void writeTheLog(@TempDir Path root) throws IOException {
        table = new LongLog(root, LATEST);
    }

    private static Transaction appendTo(Snapshot snapshot, long version) {
        return snapshot.newTransaction().add(add("f" + version));
    }

    @Test
    void aWriterThatIsBehindReadsEachWinnerOnce() {
        Transaction behind = appendTo(table.log.snapshotAt(405), 408).vouchForFiles();
        table.forgetCalls();
        CommitResult result = behind.commit("WRITE");
        assertThat(table.calls).startsWith("list _delta_log", "open 406.json", "open 407.json", "putIfAbsent 408.json");

        table.files.json(table.files.file(409, ".json"), List.of(add("f409")));
        table.forgetCalls();
        Snapshot snapshot = result.snapshot();
        assertThat(table.calls).containsExactly("list _delta_log");
        assertThat(paths(snapshot)).isEqualTo(pathsAt(408));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 1_500})
    void theSnapshotOfACommitIsWhatAReaderSees(int files) {
        Snapshot before = table.log.snapshot();
        assertThat(before.getTransactions()).isEmpty();
        CommitResult result = before.newTransaction()
                .addAll(LogBuilder.adds("new", files))
                .setProperty("owner", "me")
                .idempotent("app", 7)
                .commit("WRITE");
        table.forgetCalls();
        Snapshot own = result.snapshot();
        Snapshot read = table.files.log().snapshot();

        assertThat(own.getMetadata()).isEqualTo(read.getMetadata());
        assertThat(own.getTransactions()).hasSize(1).isEqualTo(read.getTransactions());
        assertThat(table.calls).containsExactly("list _delta_log");
        assertThat(Set.copyOf(TableFixture.files(own)))
                .hasSize(LATEST + files)
                .isEqualTo(Set.copyOf(TableFixture.files(read)));
    }

    @Test
    void theSnapshotOfACommitIsNeverAnotherTables() throws IOException {
        CommitResult result = appendTo(table.log.snapshot(), 408).commit("WRITE");
        table.cleanUpBefore(409);
        LogBuilder other =
                new LogBuilder(table.files.root()).commit(LogBuilder.PROTOCOL, LogBuilder.METADATA.withId("other"));
        LongStream.rangeClosed(1, 408).forEach(version -> other.commit(add("other" + version)));

        assertThatThrownBy(result::snapshot)
                .isInstanceOf(TableNotFoundException.class)
                .hasMessageContaining("dropped and recreated");
    }

    @Test
    void aCheckpointListsOnlyTheNewestCommitsAndItsCleanUpLooksOnlyAtTheOldestCommit() {
        table.files.commit(add("f408")).commit(add("f409"));
        Transaction due = appendTo(table.log.snapshot(), 410).vouchForFiles();
        table.forgetCalls();

        assertThat(due.commit("WRITE").getCheckpoint()).isPresent();
        assertThat(table.listings).containsExactly(1, 2, 1, 0);
        assertThat(table.calls)
                .filteredOn(call -> call.startsWith("stat"))
                .containsExactly("stat 411.json", "stat 410.checkpoint.parquet");
        assertThat(table.calls)
                .filteredOn(call -> call.startsWith("open") && !call.endsWith("_last_checkpoint"))
                .doesNotHaveDuplicates();
        assertThat(paths(table.files.log().snapshot())).isEqualTo(pathsAt(410));
    }

    @Test
    void theCleanUpListsTheWholeLogOnlyWhileThereIsSomethingToDelete() throws IOException {
        for (int version = 0; version <= 150; version++) {
            table.setTime(version, table.timeOf(version).minus(Duration.ofDays(40)));
        }
        Snapshot snapshot = table.log.snapshot();
        for (long version = LATEST + 1; version <= 420; version++) {
            table.forgetCalls();
            snapshot = appendTo(snapshot, version).commit("WRITE").snapshot();
        }
        assertThat(table.listings).allMatch(files -> files < LongLog.INTERVAL);
        assertThat(table.log.earliestVersion()).isEqualTo(100);
        assertThat(paths(snapshot)).isEqualTo(pathsAt(420));
    }

    /** The clean-up passes the writer before it lists, while it reads the winners, or after it has read some. */
    @ParameterizedTest
    @ValueSource(strings = {"list _delta_log", "open 151.json", "open 160.json"})
    void aCommitNeverLandsInTheGapThatACleanUpLeft(String moment) {
        Transaction behind = appendTo(table.log.snapshotAt(150), 151);
        table.before = call -> {
            if (call.equals(moment)) {
                table.cleanUpBefore(300);
            }
        };
        assertThatThrownBy(() -> behind.commit("WRITE"))
                .isInstanceOf(CorruptLogException.class)
                .hasMessageContaining("clean");
        assertThat(table.calls).noneMatch(call -> call.startsWith("putIfAbsent"));
    }

    @Test
    void aCommitNeverLandsInTheLogOfADroppedTable() {
        Transaction late = appendTo(table.log.snapshot(), 408);
        table.cleanUpBefore(LATEST + 1);

        assertThatThrownBy(() -> late.commit("WRITE")).isInstanceOf(MetadataChangedException.class);
        assertThat(table.calls).noneMatch(call -> call.startsWith("putIfAbsent"));
    }
}
