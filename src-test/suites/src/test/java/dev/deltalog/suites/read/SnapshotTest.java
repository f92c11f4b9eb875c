package dev.deltalog.suites.read;

import static dev.deltalog.suites.support.LogBuilder.METADATA;
import static dev.deltalog.suites.support.LogBuilder.add;
import static dev.deltalog.suites.support.LogBuilder.adds;
import static dev.deltalog.suites.support.LogBuilder.txn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.Action;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.VersionChecksum;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.RatifiedCommits;
import dev.deltalog.runtime.Scan;
import dev.deltalog.runtime.ScanSplit;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.TableNotFoundException;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.internal.parquet.CheckpointFormat;
import dev.deltalog.suites.support.LogBuilder;
import dev.deltalog.suites.support.Logs;
import dev.deltalog.suites.support.WatchedFileSystem;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SnapshotTest {
    private static final long NOW = Instant.parse("2025-06-01T00:00:00Z").toEpochMilli();
    private static final long DAY = Duration.ofDays(1).toMillis();

    @TempDir
    Path root;

    private LogBuilder builder;

    @BeforeEach
    void start() {
        builder = new LogBuilder(root);
    }

    private Snapshot snapshotNow() {
        Clock clock = Clock.fixed(Instant.ofEpochMilli(NOW), ZoneOffset.UTC);
        return Logs.open(root, DeltaLogOptions.defaults().withClock(clock)).snapshot();
    }

    @Test
    void tombstonesExpireAfterTheRetentionButNotAtIt() {
        builder.create(
                add("exact").remove(NOW - 7 * DAY),
                add("older").remove(NOW - 7 * DAY - 1),
                add("undated").remove().withDeletionTimestamp(Optional.empty()));
        assertThat(snapshotNow().tombstones()).containsExactly(add("exact").remove(NOW - 7 * DAY, false));

        builder.commit(
                METADATA.withConfiguration(StringMap.of("delta.deletedFileRetentionDuration", "interval 8 days")));
        assertThat(snapshotNow().tombstones().map(RemoveFile::getPath)).containsExactlyInAnyOrder("exact", "older");
    }

    @Test
    void theLastTransactionWinsAndExpiresOnlyIfAsked() {
        builder.create(txn("undated", 9), txn("exact", 1).withLastUpdated(NOW - DAY));
        builder.commit(txn("undated", 2), txn("fresh", 1).withLastUpdated(NOW - DAY + 1));
        assertThat(snapshotNow().getTransactions()).hasSize(3).containsEntry("undated", txn("undated", 2));

        builder.commit(
                METADATA.withConfiguration(StringMap.of("delta.setTransactionRetentionDuration", "interval 1 day")));
        assertThat(snapshotNow().getTransactions()).containsOnlyKeys("fresh");
    }

    @Test
    void theLaterLineOfACommitWinsEvenInOneTooLargeToHold() {
        List<Action> lines =
                List.of(add("gone"), add("back").remove(), add("gone").remove(), add("back"));
        builder.create().commit(lines);
        assertThat(Logs.paths(builder.log().snapshot())).containsExactly("back");

        List<Action> huge = new ArrayList<>(lines);
        huge.add(2, add("big").withTags(StringMap.of("padding", "x".repeat(17 << 20))));
        builder.json(builder.file(1, ".json"), huge);
        Snapshot snapshot = builder.log().snapshot();
        assertThat(Logs.paths(snapshot)).containsExactly("back", "big");
        assertThat(snapshot.scan().splits().get(0).files(Logs.CONFIGURATION).map(AddFile::getPath))
                .containsExactly("big", "back");
    }

    @Test
    void protocolAndMetadataComeFromTheChecksumAlone() {
        builder.create(add("a"))
                .commit(add("b"))
                .checkpoint(1, List.of(add("a"), add("b")))
                .hint(1);
        builder.commit(add("c")).checksum(2, METADATA, List.of(add("a"), add("b"), add("c")));
        WatchedFileSystem.Watch watch = WatchedFileSystem.watch(root);
        Snapshot snapshot = watch.log().snapshot();
        assertThat(snapshot.getMetadata()).isEqualTo(METADATA);
        assertThat(snapshot.getChecksum().map(VersionChecksum::getNumFiles)).contains(3L);
        assertThat(watch.opened).containsExactly("_last_checkpoint", "00000000000000000002.crc");
        assertThat(watch.listings).hasValue(1);

        builder.commit(METADATA.withName("newer"));
        assertThat(watch.log().snapshot().getMetadata().getName()).contains("newer");
        assertThat(watch.log().snapshot().getChecksum()).isEmpty();
    }

    @Test
    void updateReadsOnlyNewCommits() {
        builder.create(add("a")).commit(add("b"), txn("app", 1));
        WatchedFileSystem.Watch watch = WatchedFileSystem.watch(root);
        Snapshot first = watch.log().snapshot();
        assertThat(first.getTransactions()).containsOnlyKeys("app");
        assertThat(first.update()).isSameAs(first);

        builder.commit(add("a").remove(), txn("other", 2));
        watch.reset();
        Snapshot second = first.update();
        assertThat(Logs.paths(second)).containsExactly("b");
        assertThat(second.getTransactions()).containsOnlyKeys("app", "other");
        assertThat(watch.opened).containsExactly("00000000000000000002.json");
        assertThat(watch.listings).hasValue(1);
        assertThat(Logs.paths(first)).containsExactly("a", "b");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 3})
    void updateNoticesARecreatedTable(int newLatest) throws IOException {
        Snapshot old = builder.create(add("o0")).commit(add("o1")).log().snapshot();
        Logs.delete(root.resolve("_delta_log"));
        assertThatThrownBy(old::update).isInstanceOf(TableNotFoundException.class);

        LogBuilder again = new LogBuilder(root).commit(LogBuilder.PROTOCOL, METADATA.withId("table-2"), add("n0"));
        IntStream.rangeClosed(1, newLatest).forEach(version -> again.commit(add("n" + version)));
        Snapshot updated = old.update();
        assertThat(updated.getMetadata().getId()).isEqualTo("table-2");
        assertThat(Logs.paths(updated)).hasSize(newLatest + 1).allMatch(path -> path.startsWith("n"));
    }

    @Test
    void updateCrossesACleanUpButNotAGap() throws IOException {
        Snapshot old = builder.create(add("a")).log().snapshot();
        builder.commit(add("b")).commit(add("c")).deleteCommits(1);
        assertThatThrownBy(old::update).hasMessageContaining("commit 1 is missing");
        builder.checkpoint(2, List.of(add("a"), add("b"), add("c"))).deleteCommits(0);
        assertThat(Logs.paths(old.update())).containsExactly("a", "b", "c");
    }

    @Test
    void anUnknownReaderFeatureRefusesOnlyTheFiles() {
        builder.commit(LogBuilder.protocol("teleportation"), METADATA, add("a"), txn("app", 1));
        Snapshot snapshot = builder.log().snapshot();
        assertThat(snapshot.getSchema().getFields()).hasSize(2);
        assertThat(snapshot.getTransactions()).containsOnlyKeys("app");
        assertThat(builder.log().history()).hasSize(1);
        for (Runnable listing : List.<Runnable>of(snapshot::files, snapshot::tombstones, snapshot.scan()::splits)) {
            assertThatThrownBy(listing::run)
                    .isInstanceOf(UnsupportedTableException.class)
                    .hasMessageContaining("teleportation");
        }
    }

    @Test
    void onlyTheStagedCommitsThatTheCatalogRatifiedCount() throws IOException {
        builder.commit(LogBuilder.protocol("catalogManaged"), METADATA, add("a"));
        Path ratified = builder.file("_staged_commits/00000000000000000001.winner.json");
        builder.json(ratified, List.of(add("b")));
        builder.json(builder.file("_staged_commits/00000000000000000001.loser.json"), List.of(add("lost")));
        builder.json(builder.file(2, ".json"), List.of(add("unratified")));
        FileStatus status =
                new FileStatus(Files.size(ratified), false, 1, 0, 5, new org.apache.hadoop.fs.Path(ratified.toUri()));

        DeltaLog log = Logs.open(
                root, DeltaLogOptions.defaults().withCatalog(table -> RatifiedCommits.of(1, List.of(status))));
        assertThat(Logs.paths(log.snapshot())).containsExactly("a", "b");
        assertThat(log.snapshotAt(0).update().getVersion()).isEqualTo(1);
        assertThat(log.changes(1).flatMap(commit -> commit.getActions().stream()))
                .containsExactly(add("b"));
        assertThatThrownBy(() -> builder.log().snapshotAt(0).files()).hasMessageContaining("managed by a catalog");

        DeltaLog forgetful =
                Logs.open(root, DeltaLogOptions.defaults().withCatalog(table -> RatifiedCommits.of(1, List.of())));
        assertThatThrownBy(forgetful::snapshot).hasMessageContaining("commit 1 is missing");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aMalformedPartitionValueFailsAFilterOnlyWhileItsFileIsLive(boolean fromCheckpoint) {
        AddFile old = add("old").withPartitionValues(StringMap.of("id", "seven"));
        Metadata partitioned = METADATA.withPartitionColumns("id");
        builder.create(old).commit(partitioned, add("new").withPartitionValues(StringMap.of("id", "7")));
        if (fromCheckpoint) {
            builder.checkpoint(0, List.of(old));
        }
        Scan before = builder.log().snapshot().scan().filter(Expressions.parse("id = 7"));
        assertThatThrownBy(() -> before.files().toList()).hasMessageContainingAll("old", "seven");
        assertThatThrownBy(() -> before.splits()
                        .forEach(split -> split.files(Logs.CONFIGURATION).forEach(file -> {})))
                .hasMessageContainingAll("old", "seven");

        builder.commit(old.remove());
        Scan after = builder.log().snapshot().scan().filter(Expressions.parse("id = 7"));
        assertThat(after.files().map(AddFile::getPath)).containsExactly("new");
    }

    @Test
    void splitsSurviveSerializationAndYieldEachFileOnce() throws Exception {
        List<AddFile> files = IntStream.range(0, 4000)
                .mapToObj(i -> add("f" + i)
                        .withStats(
                                "{\"numRecords\":1,\"minValues\":{\"id\":" + i + "},\"maxValues\":{\"id\":" + i + "}}"))
                .toList();
        builder.create()
                .commit(files.subList(0, 3000))
                .commit(files.subList(2900, 4000))
                .commit(files.get(1500).remove());
        builder.parquet(
                builder.file(1, ".checkpoint.0000000001.0000000002.parquet"),
                CheckpointFormat.CLASSIC,
                LogBuilder.withHeader(files.subList(0, 2000)));
        builder.parquet(
                builder.file(1, ".checkpoint.0000000002.0000000002.parquet"),
                CheckpointFormat.CLASSIC,
                files.subList(2000, 3000));
        Scan scan = builder.log()
                .snapshot()
                .scan()
                .filter(Expressions.parse("id >= 1000"))
                .filter(Expressions.parse("id < 3500"))
                .withoutStats();

        List<AddFile> fromSplits = new ArrayList<>();
        for (ScanSplit split : scan.splits()) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
                out.writeObject(split);
            }
            ScanSplit copy =
                    (ScanSplit) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
            copy.files(Logs.CONFIGURATION).forEach(fromSplits::add);
        }
        assertThat(scan.splits()).hasSizeGreaterThan(2);
        assertThat(fromSplits).hasSize(2499).allMatch(file -> file.getStats().isEmpty());
        assertThat(Set.copyOf(fromSplits))
                .isEqualTo(scan.files().collect(Collectors.toSet()))
                .hasSize(2499);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3000, 20_000})
    void aStreamClosedEarlyLeavesNoFileOpenAndNoThread(int wanted) {
        builder.create().commit(add("first"));
        for (int part = 1; part <= 4; part++) {
            List<AddFile> files = adds("p" + part + "-", 8000);
            builder.parquet(
                    builder.file(1, ".checkpoint.000000000" + part + ".0000000004.parquet"),
                    CheckpointFormat.CLASSIC,
                    part == 1 ? LogBuilder.withHeader(files) : files);
            builder.commit(adds("c" + part + "-", 3000));
        }
        WatchedFileSystem.Watch watch = WatchedFileSystem.watch(root);
        try (Stream<AddFile> files = watch.log().snapshot().files()) {
            assertThat(files.limit(wanted).count()).isEqualTo(wanted);
        }
        assertThat(watch.openFiles).hasValue(0);
        assertThat(watch.readers).filteredOn(Thread::isAlive).isSubsetOf(Thread.currentThread());
    }
}
