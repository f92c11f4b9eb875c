package dev.deltalog.suites.write;

import static dev.deltalog.runtime.TableFixture.file;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.Protocol;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.VersionChecksum;
import dev.deltalog.model.internal.json.VersionChecksumJson;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.LogProblem;
import dev.deltalog.runtime.LogProblemKind;
import dev.deltalog.runtime.LogVerification;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.files.LogFile;
import dev.deltalog.runtime.maintenance.Repair;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A path that a checksum counts twice is harmless, and nothing is copied from a checksum into the log. */
class WrongChecksumTest {
    @TempDir
    Path root;

    static void tamper(TableFixture table, long version, UnaryOperator<VersionChecksum> change) throws IOException {
        Files.writeString(
                table.logFile(new LogFile.Checksum(version)),
                VersionChecksumJson.CODEC.format(
                        change.apply(table.checksum(version).orElseThrow())));
    }

    /** The checksum is the one that Delta Kernel writes after a live path is appended again. */
    private TableFixture countingAFileTwice() throws IOException {
        TableFixture table = TableFixture.create(root);
        table.append("a", 1);
        table.append("a", 1);
        tamper(table, 2, right -> right.withNumFiles(2).withTableSizeBytes(200).withAllFiles(Optional.empty()));
        return table;
    }

    private DeltaLog lenient() {
        return DeltaLog.forTable(
                new Configuration(false),
                root.toString(),
                DeltaLogOptions.defaults().withStrictChecksums(false));
    }

    private static List<LogProblemKind> problems(TableFixture table) {
        return LogVerification.of(table.log).getProblems().stream()
                .map(LogProblem::getKind)
                .toList();
    }

    @Test
    void aPathThatIsCountedTwiceIsNoDamage() throws IOException {
        TableFixture table = countingAFileTwice();
        Snapshot snapshot = table.log.snapshot();
        assertThat(TableFixture.paths(snapshot)).containsExactly("a");
        assertThat(snapshot.getChecksum()).isEmpty();
        assertThat(problems(table)).isEmpty();
    }

    @Test
    void aDoubleCountIsHarmlessAlsoWhenItIsInheritedAcrossCheckpoints() throws IOException {
        TableFixture table = countingAFileTwice();
        for (int version = 3; version <= 5; version++) {
            table.log.snapshot().checkpoint();
            table.append("f" + version, 1);
            tamper(
                    table,
                    version,
                    right -> right.withNumFiles(right.getNumFiles() + 1)
                            .withTableSizeBytes(right.getTableSizeBytes() + 100)
                            .withAllFiles(Optional.empty()));
        }
        assertThat(table.paths()).hasSize(4);
        assertThat(problems(table)).isEmpty();

        tamper(table, 5, twice -> twice.withNumFiles(6).withTableSizeBytes(600));
        assertThatThrownBy(table::paths)
                .isInstanceOf(CorruptLogException.class)
                .hasMessageContaining("records 6 files");
    }

    @Test
    void aCheckpointReplacesNoChecksum() throws IOException {
        TableFixture table = countingAFileTwice();
        assertThat(table.log.snapshot().checkpoint().getAddFileCount()).isOne();
        assertThat(table.checksum(2).orElseThrow().getNumFiles()).isEqualTo(2);

        Files.writeString(table.logFile(new LogFile.Checksum(2)), "damaged");
        table.log.snapshot().checkpoint();
        assertThat(table.logFile(new LogFile.Checksum(2))).hasContent("damaged");
    }

    @Test
    void aCheckpointKeepsAChecksumThatOnlyListsTheFeaturesInAnotherOrder() throws IOException {
        TableFixture table =
                TableFixture.create(root, "delta.feature.domainMetadata", "supported", "delta.appendOnly", "true");
        Protocol protocol = table.log.snapshot().getProtocol();
        List<String> reversed = new ArrayList<>(protocol.getWriterFeatures().orElseThrow());
        Collections.reverse(reversed);
        tamper(table, 0, checksum -> checksum.withProtocol(protocol.withWriterFeatures(reversed)));

        table.log.snapshot().checkpoint();

        assertThat(table.checksum(0).orElseThrow().getProtocol().flatMap(Protocol::getWriterFeatures))
                .contains(reversed)
                .isNotEqualTo(protocol.getWriterFeatures());
    }

    @Test
    void theNextCommitToASmallTableDoesNotCarryTheMistakeOn() throws IOException {
        TableFixture table = countingAFileTwice();
        table.begin().add(file("b", 1)).vouchForFiles().commit("WRITE");
        assertThat(ChecksumTest.hasRightChecksum(table)).isTrue();
    }

    @Test
    void aFalsePromiseLastsOnlyUntilTheNextCheckpoint() {
        TableFixture table = TableFixture.create(root, "delta.checkpointInterval", "3");
        table.begin()
                .addAll(IntStream.range(0, 60).mapToObj(i -> file("f" + i, 1)).toList())
                .commit("WRITE");
        table.begin().add(file("f0", 1)).vouchForFiles().commit("WRITE");
        assertThat(table.checksum(2).orElseThrow().getNumFiles()).isEqualTo(61);
        assertThat(table.paths()).hasSize(60);

        table.begin().add(file("new", 1)).vouchForFiles().commit("WRITE");
        assertThat(ChecksumTest.hasRightChecksum(table)).isTrue();
    }

    @Test
    void aCheckpointTakesNothingFromAChecksum() throws IOException {
        TableFixture table = TableFixture.create(root, "delta.feature.domainMetadata", "supported");
        table.begin().idempotent("app", 41).setDomainMetadata("mine", "right").commit("WRITE");
        Snapshot right = table.log.snapshot();
        tamper(
                table,
                1,
                checksum -> checksum.withSetTransactions(List.of(checksum.getSetTransactions()
                                .orElseThrow()
                                .get(0)
                                .withVersion(7)))
                        .withDomainMetadata(List.of())
                        .withMetadata(right.getMetadata().withName("wrong"))
                        .withProtocol(right.getProtocol().withWriterFeatures(List.of("domainMetadata"))));

        assertThatThrownBy(table.log.snapshot()::checkpoint).isInstanceOf(CorruptLogException.class);
        Repair.planForced(table.log).apply();
        table.log.snapshot().checkpoint();
        Files.delete(table.logFile(new LogFile.Checksum(1)));

        Snapshot fromCheckpoint = table.log.snapshot();
        assertThat(fromCheckpoint.getTransactions().get("app").getVersion()).isEqualTo(41);
        assertThat(fromCheckpoint.getDomainMetadata()).containsOnlyKeys("mine");
        assertThat(fromCheckpoint.getMetadata()).isEqualTo(right.getMetadata());
        assertThat(fromCheckpoint.getProtocol()).isEqualTo(right.getProtocol());
    }

    @Test
    void aChecksumCannotLiftTheProtectionOfAnAppendOnlyTable() throws IOException {
        TableFixture table = TableFixture.create(root, "delta.appendOnly", "true");
        table.append("a", 1);
        tamper(
                table,
                1,
                checksum -> checksum.withMetadata(
                        checksum.getMetadata().orElseThrow().withConfiguration(StringMap.of())));

        DeltaLog lenient = lenient();
        assertThatThrownBy(() -> lenient.snapshot()
                        .newTransaction()
                        .remove(file("a", 1).remove(1, true))
                        .commit("DELETE"))
                .hasMessageContaining("[append-only]");
        assertThatThrownBy(() -> lenient.snapshot()
                        .newTransaction()
                        .replaceWhere(Expressions.parse("p = 1"))
                        .commit("WRITE"))
                .hasMessageContaining("[append-only]");
    }

    @Test
    void aCommitTakesNothingFromAChecksum() throws IOException {
        TableFixture table = TableFixture.create(root, "delta.enableRowTracking", "true");
        table.begin().idempotent("app", 41).add(file("a", 1)).commit("WRITE");
        tamper(
                table,
                1,
                checksum -> checksum.withSetTransactions(List.of())
                        .withDomainMetadata(List.of())
                        .withMetadata(checksum.getMetadata().orElseThrow().withName("wrong")));

        assertThat(table.begin().idempotent("app", 41).commit("WRITE").isAlreadyApplied())
                .isTrue();
        table.begin().setProperty("mine", "1").add(file("b", 1)).commit("WRITE");

        assertThat(TableFixture.files(lenient().snapshot()))
                .filteredOn(file -> file.getPath().equals("b"))
                .extracting(file -> file.getBaseRowId().orElseThrow())
                .containsExactly(10L);
        assertThat(table.log.snapshot().getMetadata().getName()).isEmpty();
    }

    @Test
    void aSmallTableListsItsFilesInTheFieldThatTheSpecificationHas() {
        TableFixture table = TableFixture.create(root);
        table.append("a", 1);
        VersionChecksum checksum = table.checksum(1).orElseThrow();
        assertThat(checksum.getAllFiles()).contains(TableFixture.files(table.log.snapshot()));
        assertThat(checksum.getUnknownFields().names()).isEmpty();
    }
}
