package dev.deltalog.suites.follow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.Action;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.DeletionVectors;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.RowIndexes;
import dev.deltalog.runtime.VersionNotFoundException;
import dev.deltalog.runtime.follow.ChangeBatch;
import dev.deltalog.runtime.follow.FileChange;
import dev.deltalog.runtime.follow.FileIdentity;
import dev.deltalog.runtime.follow.FollowOffset;
import dev.deltalog.runtime.follow.Follower;
import dev.deltalog.runtime.follow.TableDiff;
import dev.deltalog.runtime.internal.parquet.CheckpointFormat;
import dev.deltalog.suites.support.LogBuilder;
import dev.deltalog.suites.support.Logs;
import dev.deltalog.suites.support.NaiveReplay;
import dev.deltalog.suites.support.RandomHistory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Random histories, followed and compared, against a naive replay. */
class FollowedHistoryTest {
    private static final int VERSIONS = 16;

    @Property(seed = "1", tries = 60)
    void aFollowerRebuildsEveryVersion(@ForAll long seed, @ForAll boolean isLax) throws IOException {
        Path root = Files.createTempDirectory("followed");
        try {
            new Trial(seed, new LogBuilder(root), isLax).run();
        } finally {
            Logs.delete(root);
        }
    }

    @Property(seed = "2", tries = 20)
    void aDiffLeadsFromOneVersionToAnother(@ForAll long seed, @ForAll boolean isLax) throws IOException {
        Path root = Files.createTempDirectory("diffed");
        try {
            LogBuilder table = new LogBuilder(root);
            List<List<Action>> commits = history(seed, isLax);
            for (int version = 0; version < VERSIONS; version++) {
                table.commit(commits.get(version));
                if (seed % 3 == 0) {
                    table.checksum(version, metadataAt(commits, version), liveAt(commits, version));
                }
            }
            Random random = new Random(seed);
            for (int i = 0; i < 6; i++) {
                int from = random.nextInt(VERSIONS);
                int to = random.nextInt(from, Math.min(VERSIONS, from + 1 + 3 * i));
                checkDiff(table.log(), from, to, liveAt(commits, from), liveAt(commits, to));
            }
        } finally {
            Logs.delete(root);
        }
    }

    /** A lax writer names a file several times in a commit, adds live files again, and removes files that are not live. */
    private static List<List<Action>> history(long seed, boolean isLax) {
        List<List<Action>> commits = RandomHistory.commits(seed, VERSIONS);
        Random random = new Random(seed);
        for (int version = 1; isLax && version < VERSIONS; version++) {
            for (int count = random.nextInt(7); count > 0; count--) {
                AddFile file = LogBuilder.add("lax" + random.nextInt(2))
                        .withStats("{\"numRecords\":9}")
                        .withTags(StringMap.of("line", "n" + count))
                        .withDataChange(random.nextBoolean());
                if (random.nextBoolean()) {
                    file = file.withDeletionVector(DeletionVectors.inline(RowIndexes.of(random.nextInt(2))));
                }
                commits.get(version).add(random.nextBoolean() ? file : file.remove(random.nextBoolean()));
            }
        }
        return commits;
    }

    private static void checkDiff(DeltaLog log, int from, int to, List<AddFile> before, List<AddFile> after) {
        TableDiff diff = TableDiff.between(log.snapshotAt(from), log.snapshotAt(to));
        Set<FileIdentity> files =
                new HashSet<>(before.stream().map(FileIdentity::of).toList());
        diff.changes().forEach(change -> {
            change.getRemoved()
                    .ifPresent(file ->
                            assertThat(files.remove(FileIdentity.of(file))).isTrue());
            change.getAdded()
                    .ifPresent(
                            file -> assertThat(files.add(FileIdentity.of(file))).isTrue());
        });
        assertThat(files)
                .containsExactlyInAnyOrderElementsOf(
                        after.stream().map(FileIdentity::of).toList());
        assertThat(diff.getRowChange()).contains(rows(after) - rows(before));
    }

    private static long rows(List<AddFile> files) {
        return files.stream()
                .mapToLong(file -> file.numLogicalRecords().orElseThrow())
                .sum();
    }

    private static List<AddFile> liveAt(List<List<Action>> commits, long version) {
        return NaiveReplay.of(commits.subList(0, (int) version + 1)).liveFiles();
    }

    private static Metadata metadataAt(List<List<Action>> commits, long version) {
        return (Metadata)
                NaiveReplay.of(commits.subList(0, (int) version + 1)).actions().get(1);
    }

    /** A writer, and a follower that keeps a copy of the file list, take turns. */
    private static final class Trial {
        private final Random random;
        private final LogBuilder table;
        private final List<List<Action>> commits;
        private final Map<FileIdentity, AddFile> copy = new HashMap<>();
        private final Set<List<Object>> delivered = new HashSet<>();
        private final boolean isLax;
        private int written;
        private long unchecked;
        private Follower follower;

        Trial(long seed, LogBuilder table, boolean isLax) {
            this.random = new Random(seed);
            this.table = table;
            this.commits = history(seed, isLax);
            this.isLax = isLax;
        }

        void run() throws IOException {
            for (int count = 1 + random.nextInt(8); count > 0; count--) {
                write();
            }
            DeltaLog log = table.log();
            FollowOffset start =
                    random.nextBoolean() ? FollowOffset.startOf(log.snapshot()) : FollowOffset.atVersion(log, 0);
            unchecked = start.getVersion();
            follower = Follower.of(log, start);
            while (unchecked < VERSIONS) {
                switch (random.nextInt(7)) {
                    case 0, 1 -> write();
                    case 2 -> restart();
                    case 3 -> checkpoint();
                    default -> read();
                }
            }
        }

        private void write() {
            if (written < VERSIONS) {
                table.commit(commits.get(written++));
            }
        }

        private void restart() {
            FollowOffset offset = follower.getOffset();
            follower.close();
            follower = Follower.of(
                    table.log(),
                    random.nextBoolean()
                            ? FollowOffset.fromJson(offset.toJson())
                            : FollowOffset.fromSparkJson(offset.toSparkJson()));
        }

        /** It lists the files in a new order. Where the follower allows, the commits before it go, and some checkpoints. */
        private void checkpoint() throws IOException {
            int version = (int) Math.min(written - 1, follower.getOffset().getVersion());
            Path file = table.file(version, ".checkpoint.parquet");
            if (!Files.exists(file)) {
                List<Action> actions =
                        NaiveReplay.of(commits.subList(0, version + 1)).actions();
                Collections.shuffle(actions, random);
                table.parquet(file, CheckpointFormat.CLASSIC, actions).hint(version);
            } else {
                for (int old = 0; old < version; old++) {
                    Files.deleteIfExists(table.file(old, ".json"));
                    if (random.nextBoolean()) {
                        Files.deleteIfExists(table.file(old, ".checkpoint.parquet"));
                    }
                }
                for (int old = 0; old < version; old++) {
                    if (!Files.exists(table.file(old, ".checkpoint.parquet"))) {
                        long gone = old;
                        assertThatThrownBy(() -> table.log().snapshotAt(gone))
                                .isInstanceOf(VersionNotFoundException.class);
                    }
                }
            }
        }

        private void read() {
            int maxFiles = 1 + random.nextInt(6);
            int maxBytes = 1 + random.nextInt(4000);
            ChangeBatch batch = follower.maxFiles(maxFiles).maxBytes(maxBytes).next();
            assertThat(batch.getChanges()).hasSizeLessThanOrEqualTo(maxFiles);
            if (batch.getChanges().size() > 1) {
                assertThat(batch.getChanges().stream()
                                .mapToLong(FileChange::sizeInBytes)
                                .sum())
                        .isLessThanOrEqualTo(maxBytes);
            }
            for (FileChange change : batch.getChanges()) {
                checkVersionsBefore(change.getVersion());
                assertThat(batch.getMetadata()).isEqualTo(metadataAt(commits, change.getVersion()));
                assertThat(isLax
                                || delivered.add(List.of(
                                        change.getVersion(),
                                        change.actions().get(0).getPath())))
                        .as("one change for each path and version")
                        .isTrue();
                change.getRemoved()
                        .ifPresent(file -> assertThat(copy.remove(FileIdentity.of(file)) != null || isLax)
                                .isTrue());
                change.getAdded().ifPresent(file -> copy.put(FileIdentity.of(file), file.withDataChange(false)));
            }
            checkVersionsBefore(batch.getNextOffset().getVersion());
            assertThat(batch.completesVersion()).isEqualTo(batch.getNextOffset().getPosition() == 0);
            if (batch.isEmpty()) {
                assertThat(batch.getNextOffset().getVersion()).isEqualTo(written);
            }
        }

        private void checkVersionsBefore(long version) {
            for (; unchecked < version; unchecked++) {
                assertThat(copy.values())
                        .as("version %d", unchecked)
                        .containsExactlyInAnyOrderElementsOf(liveAt(commits, unchecked));
            }
        }
    }
}
