package dev.deltalog.suites.read;

import static dev.deltalog.suites.support.LogBuilder.add;
import static dev.deltalog.suites.support.LogBuilder.adds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.Action;
import dev.deltalog.model.ActionJson;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.CheckpointMetadata;
import dev.deltalog.model.SidecarFile;
import dev.deltalog.runtime.Commit;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.Scan;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.StorageException;
import dev.deltalog.runtime.TableNotFoundException;
import dev.deltalog.runtime.VersionNotFoundException;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.internal.parquet.CheckpointFormat;
import dev.deltalog.suites.support.LogBuilder;
import dev.deltalog.suites.support.Logs;
import dev.deltalog.suites.support.NaiveReplay;
import dev.deltalog.suites.support.WatchedFileSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Damage gives the right state or a clear error, and never a smaller table. */
class DamagedLogTest {
    private static final String V2 = ".checkpoint.00000000-0000-4000-8000-000000000001.json";

    @TempDir
    Path root;

    private LogBuilder builder;

    @BeforeEach
    void start() {
        builder = new LogBuilder(root);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachFileInTurnIsDeletedOrTruncated(boolean oldCommitsCleanedUp) throws IOException {
        List<AddFile> expected = writeEveryKindOfFile();
        if (oldCommitsCleanedUp) {
            builder.deleteCommits(0, 1, 2, 3, 4, 5);
        }
        int errors = 0;
        for (Path file : Logs.filesBelow(root)) {
            byte[] whole = Files.readAllBytes(file);
            for (int length : cuts(whole)) {
                Files.write(file, Arrays.copyOf(whole, length));
                errors += isRightOrNames(file, expected) ? 0 : 1;
            }
            Files.delete(file);
            errors += isRightOrNames(file, expected) ? 0 : 1;
            Files.write(file, whole);
        }
        assertThat(errors).isPositive();
    }

    /** Returns false for a clear error, and fails on anything but that or the right state. */
    private boolean isRightOrNames(Path damaged, List<AddFile> expected) {
        try {
            // A cut at the end of a line leaves valid JSON, which only the checksum gives away.
            Snapshot snapshot = DeltaLog.forTable(
                            new Configuration(false),
                            root.toString(),
                            DeltaLogOptions.defaults().withStrictChecksums(true))
                    .snapshot();
            List<AddFile> files = snapshot.files().toList();
            assertThat(snapshot.getVersion()).as("%s", damaged).isEqualTo(10);
            assertThat(files).as("%s", damaged).containsExactlyInAnyOrderElementsOf(expected);
            return true;
        } catch (CorruptLogException e) {
            assertThat(e.getMessage()).containsAnyOf(damaged.getFileName().toString(), "is missing", "The checksum");
            return false;
        }
    }

    private static Set<Integer> cuts(byte[] whole) {
        Set<Integer> cuts = new TreeSet<>(List.of(0, 1, whole.length / 3, whole.length / 2, whole.length - 2));
        for (int at = 0; at < whole.length - 1 && whole[0] == '{'; at++) {
            if (whole[at] == '\n' || whole[at] == '}') {
                cuts.add(at + 1);
            }
        }
        return cuts;
    }

    private List<AddFile> writeEveryKindOfFile() {
        List<List<Action>> commits =
                new ArrayList<>(List.of(LogBuilder.withHeader(List.of(add("f0").withSize(1)))));
        for (int version = 1; version <= 10; version++) {
            commits.add(List.of(
                    add("f" + version).withSize(1L << version),
                    add("g" + version),
                    add("f" + (version - 1)).remove()));
        }
        commits.forEach(builder::commit);
        builder.checkpoint(2, NaiveReplay.of(commits.subList(0, 3)).liveFiles());

        List<AddFile> atFour = NaiveReplay.of(commits.subList(0, 5)).liveFiles();
        builder.parquet(
                builder.file(4, ".checkpoint.0000000001.0000000002.parquet"),
                CheckpointFormat.CLASSIC,
                LogBuilder.withHeader(atFour.subList(0, 2)));
        builder.parquet(
                builder.file(4, ".checkpoint.0000000002.0000000002.parquet"),
                CheckpointFormat.CLASSIC,
                atFour.subList(2, atFour.size()));

        writeV2Checkpoint(6, NaiveReplay.of(commits.subList(0, 7)).liveFiles());
        builder.hint(6)
                .compaction(
                        7, 8, NaiveReplay.of(commits.subList(7, 9)).actions().toArray(Action[]::new));
        List<AddFile> live = NaiveReplay.of(commits).liveFiles();
        builder.checksum(10, LogBuilder.METADATA, live);
        return live;
    }

    private void writeV2Checkpoint(long version, List<AddFile> live) {
        builder.parquet(builder.file("_sidecars/s 1.parquet"), CheckpointFormat.SIDECAR, live.subList(0, 1));
        builder.parquet(builder.file("_sidecars/s2.parquet"), CheckpointFormat.SIDECAR, live.subList(1, live.size()));
        builder.json(
                builder.file(version, V2),
                LogBuilder.withHeader(List.of(
                        CheckpointMetadata.builder().version(version).build(),
                        sidecar("s%201.parquet"),
                        sidecar("file:/moved/_delta_log/_sidecars/s2.parquet"))));
    }

    private static SidecarFile sidecar(String path) {
        return SidecarFile.builder()
                .path(path)
                .sizeInBytes(1)
                .modificationTime(1)
                .build();
    }

    @Test
    void aMissingSidecarIsNamedWhenNothingCanStandIn() throws IOException {
        builder.create(add("a")).commit(add("b")).deleteCommits(0);
        writeV2Checkpoint(1, List.of(add("a"), add("b")));
        assertThat(Logs.paths(builder.log().snapshot())).containsExactly("a", "b");

        Files.delete(builder.file("_sidecars/s2.parquet"));
        Snapshot snapshot = builder.log().snapshot();
        assertThat(snapshot.getMetadata()).isEqualTo(LogBuilder.METADATA);
        assertThatThrownBy(snapshot::files)
                .isInstanceOf(CorruptLogException.class)
                .hasMessageContainingAll("s2.parquet", "missing");
    }

    @Test
    void aJsonCheckpointShorterThanItsHintIsPassedOver() throws IOException {
        builder.create(add("a")).commit(add("b"));
        writeV2Checkpoint(1, List.of(add("a"), add("b")));
        Path checkpoint = builder.file(1, V2);
        builder.text(
                builder.file("_last_checkpoint"),
                "{\"version\":1,\"size\":5,\"v2Checkpoint\":{\"path\":\"" + checkpoint.getFileName()
                        + "\",\"sizeInBytes\":" + Files.size(checkpoint) + "}}");
        Files.write(checkpoint, Files.readAllLines(checkpoint).subList(0, 4));
        assertThat(Logs.paths(builder.log().snapshot())).containsExactly("a", "b");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void damageDeepInACheckpointFallsBackWithoutRepeatingAFile(int threads) throws IOException {
        List<AddFile> files = adds("part-", 9000);
        builder.create().commit(files).commit(files.get(5).remove());
        Path checkpoint = builder.file(1, ".checkpoint.parquet");
        builder.parquet(checkpoint, CheckpointFormat.CLASSIC.withRowGroupRows(1500), LogBuilder.withHeader(files));
        byte[] bytes = Files.readAllBytes(checkpoint);
        for (int at = bytes.length / 3; at < bytes.length / 2; at++) {
            bytes[at] ^= 0x55;
        }
        Files.write(checkpoint, bytes);

        DeltaLog log = Logs.open(root, DeltaLogOptions.defaults().withThreads(threads));
        assertThat(Logs.paths(log.snapshot()))
                .hasSize(8999)
                .doesNotHaveDuplicates()
                .doesNotContain("part-5");
        builder.deleteCommits(0);
        assertThatThrownBy(() -> Logs.paths(log.snapshot()))
                .isInstanceOf(CorruptLogException.class)
                .hasMessageContaining(checkpoint.getFileName().toString());
    }

    @Test
    void aCompactionThatNamesAFileTwiceIsPassedOver() throws IOException {
        builder.create().commit(add("a")).commit(add("a").remove(), add("b"));
        builder.compaction(1, 2, add("a").remove(), add("b"), add("a"));
        assertThat(Logs.paths(builder.log().snapshot())).containsExactly("b");

        builder.deleteCommits(1);
        assertThatThrownBy(() -> Logs.paths(builder.log().snapshot()))
                .hasMessageContainingAll("commit 1 is missing", "compacted.json", "twice");
    }

    @Test
    void aCompactionBridgesLostCommits() throws IOException {
        builder.create().commit(add("a")).commit(add("b")).commit(add("c"));
        builder.compaction(1, 2, add("a"), add("b")).deleteCommits(1, 2);
        assertThat(Logs.paths(builder.log().snapshot())).containsExactly("a", "b", "c");
        assertThatThrownBy(() -> builder.log().snapshotAt(1)).hasMessageContaining("commit 1 is missing");
    }

    @Test
    void debrisBeyondTheLastCommitDoesNotMakeAVersion() {
        builder.create(add("a")).commit(add("b")).hint(7).compaction(1, 9, add("ghost"));
        builder.text(builder.file(7, ".checkpoint.parquet"), "").text(builder.file(8, ".crc"), "{");
        builder.text(builder.file(9, ".checkpoint.0000000001.0000000002.parquet"), "PAR1");
        builder.json(builder.file("2.json"), List.of(add("ghost")));
        Snapshot snapshot = builder.log().snapshot();
        assertThat(snapshot.getVersion()).isEqualTo(1);
        assertThat(Logs.paths(snapshot)).containsExactly("a", "b");
        assertThat(snapshot.update().getVersion()).isEqualTo(1);
        assertThat(builder.log().history().map(Commit::getVersion)).containsExactly(1L, 0L);
        assertThat(builder.log().changes(0).map(Commit::getVersion)).containsExactly(0L, 1L);
        assertThatThrownBy(() -> builder.log().snapshotAt(5))
                .isInstanceOf(VersionNotFoundException.class)
                .hasMessageContaining("0 to 1");
    }

    @Test
    void aTornCommitFailsTheSnapshotHoweverLargeItIs() throws IOException {
        List<Action> large = new ArrayList<>(adds("part-", 5000));
        large.add(LogBuilder.METADATA.withName("renamed"));
        builder.create().commit(large);
        assertThat(builder.log().snapshot().getMetadata().getName()).contains("renamed");

        byte[] whole = Files.readAllBytes(builder.file(1, ".json"));
        Files.write(builder.file(1, ".json"), Arrays.copyOf(whole, whole.length / 2));
        assertThatThrownBy(() -> builder.log().snapshot())
                .isInstanceOf(CorruptLogException.class)
                .hasMessageContainingAll("00001.json, line ", "truncated");
    }

    @ParameterizedTest
    @ValueSource(strings = {"00002.json", ".checkpoint.parquet"})
    void aStorageFailureIsNeitherDamageNorASmallerTable(String suffix) {
        builder.create(add("a")).commit(add("b")).commit(add("c")).checkpoint(1, List.of(add("a"), add("b")));
        WatchedFileSystem.Watch watch = WatchedFileSystem.watch(root);
        watch.unreadable = name -> name.endsWith(suffix);
        assertThatThrownBy(() -> Logs.paths(watch.log().snapshot()))
                .isInstanceOf(StorageException.class)
                .hasMessageContainingAll(suffix, "connection reset");
        assertThat(watch.openFiles).hasValue(0);
    }

    @Test
    void aCommitThatEndsSoonerThanListedIsNotASmallerTable() {
        builder.create().commit(add("a"), add("b")).checksum(1, LogBuilder.METADATA, List.of(add("a"), add("b")));
        Scan scan = builder.log().snapshot().scan().filter(Expressions.parse("id > 0"));
        builder.json(builder.file(1, ".json"), List.of(add("a")));
        assertThatThrownBy(() -> scan.files().toList())
                .isInstanceOf(StorageException.class)
                .hasMessageContainingAll("00001.json", "was listed with");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 5000})
    void metadataBehindAnotherActionOnItsLineIsRefused(int otherFiles) throws IOException {
        builder.create().commit(adds("part-", otherFiles));
        String rest = Files.readString(builder.file(1, ".json"));
        builder.text(builder.file(1, ".json"), ActionJson.write(add("a")) + ActionJson.write(add("b")) + "\n" + rest);
        assertThat(Logs.paths(builder.log().snapshot())).hasSize(otherFiles + 2);

        builder.text(
                builder.file(1, ".json"),
                ActionJson.write(add("a")) + ActionJson.write(LogBuilder.METADATA) + "\n" + rest);
        assertThatThrownBy(() -> Logs.paths(builder.log().snapshot()))
                .isInstanceOf(CorruptLogException.class)
                .hasMessageContainingAll("00001.json, line 1", "own line");
    }

    @Test
    void aListingThatMissesANewCommitIsRepeated() {
        builder.create(add("a")).commit(add("b")).commit(add("c"));
        WatchedFileSystem.Watch watch = WatchedFileSystem.watch(root);
        watch.missedOnce = builder.file(1, ".json").getFileName().toString();
        assertThat(Logs.paths(watch.log().snapshot())).containsExactly("a", "b", "c");
    }

    @Test
    void eachKindOfAbsenceHasItsOwnMessage() throws IOException {
        assertThatThrownBy(() -> builder.log().snapshot())
                .isInstanceOf(TableNotFoundException.class)
                .hasMessageContaining("no _delta_log directory");
        Files.createDirectories(builder.file(""));
        assertThatThrownBy(() -> builder.log().history())
                .isInstanceOf(TableNotFoundException.class)
                .hasMessageContaining("has no commits");
        assertThat(builder.log().exists()).isFalse();

        builder.create().commit(add("a")).commit(add("b")).commit(add("c"));
        builder.checkpoint(2, List.of(add("a"), add("b"))).hint(2).deleteCommits(0);
        assertThatThrownBy(() -> builder.log().snapshotAt(1))
                .isInstanceOf(VersionNotFoundException.class)
                .hasMessageContainingAll("too old", "2 to 3");
        assertThatThrownBy(() -> builder.log().snapshotAt(4))
                .isInstanceOf(VersionNotFoundException.class)
                .hasMessageContainingAll("too new", "2 to 3");
        assertThatThrownBy(() -> builder.log().snapshotAt(-1)).hasMessageContainingAll("negative", "2 to 3");
    }
}
