package dev.deltalog.suites.write;

import static dev.deltalog.runtime.TableFixture.file;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.Protocol;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.files.LogFile;
import dev.deltalog.runtime.follow.TableDiff;
import dev.deltalog.runtime.maintenance.Repair;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A commit that lost whole lines still parses. Its checksum shows the loss, and nothing but a forced repair erases that. */
class CutCommitTest {
    @TempDir
    Path root;

    private TableFixture table;

    /** Version 1 adds a and b, and version 2 adds c and d. */
    @BeforeEach
    void create() {
        table = TableFixture.create(
                root, "delta.feature.domainMetadata", "supported", "delta.enableDeletionVectors", "true");
        table.begin().add(file("a", 1)).add(file("b", 1)).commit("WRITE");
        table.begin().add(file("c", 1)).add(file("d", 1)).commit("WRITE");
    }

    /** Drops the lines that have the text. A crash keeps the file's time, and an editor does not. */
    private void cut(long version, String text, boolean keepsTime) throws IOException {
        Path commit = table.commitFile(version);
        FileTime time = Files.getLastModifiedTime(table.logFile(new LogFile.Checksum(version)));
        Files.write(
                commit,
                Files.readAllLines(commit).stream()
                        .filter(line -> !line.contains(text))
                        .toList());
        Files.setLastModifiedTime(
                commit, keepsTime ? time : FileTime.from(time.toInstant().plusSeconds(5)));
    }

    private DeltaLog lenient() {
        return DeltaLog.forTable(
                new Configuration(false),
                root.toString(),
                DeltaLogOptions.defaults().withStrictChecksums(false));
    }

    private static void assertFails(long checksum, ThrowingCallable work) {
        assertThatThrownBy(work)
                .isInstanceOf(CorruptLogException.class)
                .hasMessageContaining(checksum + ".crc")
                .hasMessageContaining("deltalog verify");
    }

    private void assertDamaged(long checksum) {
        assertFails(checksum, table::paths);
        assertFails(checksum, () -> lenient().snapshot().checkpoint());
        assertThat(table.logNames()).noneMatch(name -> name.contains("checkpoint"));
        assertThatThrownBy(Repair.plan(table.log)::apply).hasMessageContaining("--force");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void everyKindOfReadFails(boolean keepsTime) throws IOException {
        cut(2, "\"d\"", keepsTime);

        assertDamaged(2);
        assertFails(2, () -> table.log.snapshot().scan().count());
        assertFails(2, () -> table.log.snapshot().scan().page(10));
        assertFails(2, () -> table.log.snapshot().scan().splits());
        assertFails(2, () -> TableFixture.read(table.begin(), "p = 1"));
        assertFails(2, () -> TableDiff.between(table.log.snapshotAt(1), table.log.snapshot()));
        assertThatThrownBy(table::paths).hasMessageContaining("withStrictChecksums(false)");
        assertThat(TableFixture.paths(lenient().snapshot())).containsExactly("a", "b", "c");
        assertThat(TableFixture.paths(table.log.snapshotAt(1))).containsExactly("a", "b");
    }

    @Test
    void aCompactionDoesNotMakeUpForALostRemove() throws IOException {
        table.begin()
                .remove(table.live("a").remove())
                .add(file("e", 1).withSize(7))
                .commit("WRITE");
        table.log.writeCompaction(1, 3);
        table.begin().remove(table.live("e").remove()).commit("DELETE");
        cut(4, "\"remove\"", true);

        assertFails(4, () -> TableFixture.read(table.begin(), "p = 1"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aCompactionChecksTheCommitsThatItCopies(boolean hiddenByCheckpoint) throws IOException {
        if (hiddenByCheckpoint) {
            table.log.snapshot().checkpoint();
        } else {
            table.log.writeCompaction(1, 2);
        }
        table.append("e", 1);
        cut(2, "\"d\"", true);

        assertFails(2, () -> table.log.writeCompaction(1, 3));
    }

    @Test
    void aDiffOfASmallTableNeedsNoEarlierChecksum() throws IOException {
        Files.delete(table.logFile(new LogFile.Checksum(1)));
        cut(2, "\"d\"", true);

        assertFails(2, () -> TableDiff.between(table.log.snapshotAt(1), table.log.snapshot()));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void appendsPastTheAutomaticCheckpointEraseNothing(boolean keepsTime) throws IOException {
        cut(2, "\"d\"", keepsTime);
        IntStream.range(0, 9).forEach(i -> table.append("new" + i, 1));

        assertDamaged(2);
    }

    @Test
    void aLaterChecksumThatWasCountedFromTheDamagedLogHidesNothing() throws IOException {
        cut(1, "\"b\"", true);
        WrongChecksumTest.tamper(
                table, 2, right -> right.withNumFiles(3).withTableSizeBytes(300).withAllFiles(Optional.empty()));

        assertDamaged(1);
    }

    @Test
    void laterCommitsWithoutChecksumsHideNothing() throws IOException {
        cut(2, "\"d\"", true);
        table.writeRaw(3, file("a", 1).remove(), file("d", 1));

        assertDamaged(2);
    }

    @Test
    void anEarlierRepeatThatWasCountedRightlyExcusesNothing() throws IOException {
        table.append("a", 1);
        table.append("e", 1);
        cut(4, "\"e\"", true);

        assertDamaged(4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"remove", "metaData", "txn", "domainMetadata"})
    void anyKindOfLineCounts(String kind) throws IOException {
        table.begin()
                .remove(table.live("a").remove())
                .setProperty("mine", "1")
                .idempotent("app", 1)
                .setDomainMetadata("mine", "x")
                .commit("WRITE");
        cut(3, "{\"" + kind + "\":", true);

        assertDamaged(3);
    }

    @Test
    void aLostDeletionVectorChangesOnlyTheDeletedRows() throws IOException {
        TableFixture.deleteRows(table.begin(), table.live("a"), 1).commit("DELETE");
        cut(3, "\"path\"", true);

        assertDamaged(3);
    }

    @Test
    void aCommitAfterACheckpointIsCheckedToo() throws IOException {
        table.log.snapshot().checkpoint();
        table.begin().remove(table.live("a").remove()).add(file("e", 1)).commit("WRITE");
        assertThat(table.paths()).containsExactly("b", "c", "d", "e");
        cut(3, "\"e\"", true);

        assertFails(3, table::paths);
        assertFails(3, () -> TableFixture.read(table.begin(), "p = 1"));
    }

    @Test
    void aForcedRepairAcceptsTheLoss() throws IOException {
        for (String name : List.of("a", "b", "c")) {
            Files.write(root.resolve(name), new byte[100]);
        }
        cut(2, "\"d\"", false);
        assertThat(Repair.plan(table.log).getReasonsForForce())
                .singleElement()
                .asString()
                .contains("2.crc may be right");

        Repair.planForced(table.log).apply();

        assertThat(table.paths()).containsExactly("a", "b", "c");
        assertThat(ChecksumTest.hasRightChecksum(table)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theChecksumOfARolledBackCommitDecidesNothing(boolean isOlder) throws IOException {
        Protocol unknown = table.log.snapshot().getProtocol().withWriterFeatures(List.of("deletionVectors", "future"));
        table.writeRaw(2, table.info(2).withTxnId("another"), unknown);
        Files.setLastModifiedTime(
                table.logFile(new LogFile.Checksum(2)),
                FileTime.from(Instant.now().plusSeconds(isOlder ? -60 : 60)));

        assertThatThrownBy(() -> table.append("e", 1)).hasMessageContaining("future");
        assertThat(table.paths()).containsExactly("a", "b");
        if (isOlder) {
            assertThat(table.log.snapshot().getProtocol()).isEqualTo(unknown);
        }
    }
}
