package dev.deltalog.runtime;

import static dev.deltalog.runtime.LogProblemKind.BAD_HINT;
import static dev.deltalog.runtime.LogProblemKind.CHECKPOINT_MISMATCH;
import static dev.deltalog.runtime.LogProblemKind.CHECKSUM_MISMATCH;
import static dev.deltalog.runtime.LogProblemKind.COMPACTION_MISMATCH;
import static dev.deltalog.runtime.LogProblemKind.GAP;
import static dev.deltalog.runtime.LogProblemKind.INCOMPLETE_CHECKPOINT;
import static dev.deltalog.runtime.LogProblemKind.MISSING_SIDECAR;
import static dev.deltalog.runtime.LogProblemKind.UNREADABLE_FILE;
import static dev.deltalog.runtime.TableFixture.name;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LogVerificationTest {
    private TableFixture table;

    @BeforeEach
    void copySample(@TempDir Path folder) throws IOException {
        table = TableFixture.sampleIn(folder);
    }

    @Test
    void whatWeWriteIsSound() {
        table.open().snapshotAt(2).checkpoint();
        useV2Checkpoints().checkpoint();
        table.open().writeCompaction(1, 5);

        LogVerification verification = LogVerification.of(table.open());

        assertThat(verification.getProblems()).isEmpty();
        assertThat(verification.isSound()).isTrue();
        assertThat(verification.getCommitCount()).isEqualTo(6);
        assertThat(verification.getCheckpointCount()).isEqualTo(2);
        assertThat(verification.getChecksumCount()).isPositive();
        assertThat(verification.getCompactionCount()).isEqualTo(1);
    }

    @Test
    void cleanedUpCommitsAreNoGap() throws IOException {
        table.open().snapshotAt(2).checkpoint();
        table.deleteCommits(0, 1, 2);

        assertThat(problems()).isEmpty();
    }

    @Test
    void findsAGapInTheMiddle() throws IOException {
        table.deleteCommits(2, 3);

        assertOnly(GAP, 2, name(2, "json"), "commits 2 to 3 are missing");
    }

    @Test
    void findsAGapAtTheStart() throws IOException {
        table.deleteCommits(0);

        assertOnly(GAP, 0, name(0, "json"), "commit 0 is missing, with no valid checkpoint");
    }

    @Test
    void findsALostNewestCommitByItsChecksum() {
        table.write(name(5, "crc"), "{'tableSizeBytes':1,'numFiles':1}");

        assertOnly(GAP, 5, name(5, "json"), "shows that it was made");
    }

    @Test
    void goesOnAfterATornCommit() throws IOException {
        table.open().snapshotAt(3).checkpoint();
        table.edit(name(1, "json"), text -> text.substring(0, text.length() - 20));
        table.write(name(4, "crc"), "{'tableSizeBytes':1,'numFiles':5}");

        assertThat(problems()).extracting(LogProblem::getKind).containsExactly(UNREADABLE_FILE, CHECKSUM_MISMATCH);
        assertThat(problems().get(0).getMessage())
                .startsWith(name(1, "json") + ", line 5")
                .contains("truncated");
    }

    @Test
    void findsAnIncompleteCheckpoint() {
        String part = name(3, "checkpoint.0000000002.0000000003.parquet");
        table.write(part, "");

        assertOnly(INCOMPLETE_CHECKPOINT, 3, part, "1 of its 3 parts");
    }

    @Test
    void findsAnUnreadableCheckpoint() {
        table.write(name(3, "checkpoint.parquet"), "not Parquet");

        assertOnly(UNREADABLE_FILE, 3, name(3, "checkpoint.parquet"), name(3, "checkpoint.parquet"));
    }

    @Test
    void findsAMissingSidecar() throws IOException {
        CheckpointResult written = useV2Checkpoints().checkpoint();
        Files.delete(Path.of(written.getSidecars().get(0).toUri()));

        assertOnly(
                MISSING_SIDECAR,
                5,
                written.getPath().getName(),
                written.getSidecars().get(0).getName());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "{'version':|truncated",
                "{'version':4,'size':7}|version 4 in one part, but there is no such",
                "{'version':3,'size':7,'parts':2}|version 3 in 2 parts",
                "{'version':3,'size':7,'numOfAddFiles':9}|records 9 files, but the checkpoint has 6"
            })
    void findsABadHint(String hint, String message) {
        table.open().snapshotAt(3).checkpoint();
        table.write("_last_checkpoint", hint);

        assertThat(problems()).singleElement().satisfies(problem -> {
            assertThat(problem.getKind()).isEqualTo(BAD_HINT);
            assertThat(problem.getMessage()).startsWith("_last_checkpoint").contains(message);
        });
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "'numDeletionVectorsOpt':2|it records 2 deletion vectors, not 0",
                "'inCommitTimestampOpt':7|it records 7 as the commit's time",
                "'protocol':{'minReaderVersion':1,'minWriterVersion':2}|it has another protocol",
                "'metadata':{'id':'other'}|it has other metadata",
                "'setTransactions':[]|it lacks the transaction order-ingest",
                "'domainMetadata':[{'domain':'d'}]|it wrongly lists the domain d",
                "'allFiles':[]|it lacks 5 files, such as day=2025-03-01/part-00007.parquet"
            })
    void findsAChecksumThatDisagrees(String member, String message) {
        table.write(name(4, "crc"), "{'tableSizeBytes':28978,'numFiles':5," + member + "}");

        assertOnly(CHECKSUM_MISMATCH, 4, name(4, "crc"), "disagrees with the commits: " + message);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "part-00005|part-99999|it lacks the file day=2025-03-03/part-99999.parquet; it wrongly lists",
                "\"size\":4360|\"size\":4361|it misstates the file day=2025-03-03/part-00005.parquet",
                "\"version\":2|\"version\":9|it misstates the transaction order-ingest"
            })
    void findsACheckpointThatDisagreesWithItsCommits(String before, String after, String message) throws IOException {
        table.open().snapshotAt(3).checkpoint();
        Files.deleteIfExists(table.logFile(name(3, "crc")));
        table.edit(name(2, "json"), text -> text.replace(before, after));

        assertOnly(CHECKPOINT_MISMATCH, 3, name(3, "checkpoint.parquet"), message);
    }

    @ParameterizedTest
    @CsvSource({"add, it lacks 2 files", "remove, it does not remove 3 files"})
    void findsACompactionThatLostActions(String action, String message) throws IOException {
        String compaction = table.open().writeCompaction(3, 4).getPath().getName();
        table.edit(compaction, text -> text.replaceAll("(?m)^\\{\"" + action + "\".*$", ""));

        assertOnly(COMPACTION_MISMATCH, 4, compaction, message);
    }

    @Test
    void aMissingTableIsNotASoundOne(@TempDir Path empty) {
        assertThatThrownBy(() -> LogVerification.of(new TableFixture(empty).open()))
                .isInstanceOf(TableNotFoundException.class);
    }

    private Snapshot useV2Checkpoints() {
        return table.open()
                .snapshot()
                .newTransaction()
                .addFeature("v2Checkpoint")
                .setProperty("delta.checkpointPolicy", "v2")
                .commit("SET TBLPROPERTIES")
                .snapshot();
    }

    private List<LogProblem> problems() {
        return LogVerification.of(table.open()).getProblems();
    }

    private void assertOnly(LogProblemKind kind, long version, String file, String message) {
        assertThat(problems()).singleElement().satisfies(problem -> {
            assertThat(problem.getKind()).isEqualTo(kind);
            assertThat(problem.getVersion()).contains(version);
            assertThat(problem.getFileName()).isEqualTo(file);
            assertThat(problem.getMessage()).contains(message);
        });
    }
}
