package dev.deltalog.suites.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.Action;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.internal.parquet.CheckpointFormat;
import dev.deltalog.suites.support.LogBuilder;
import dev.deltalog.suites.support.Logs;
import dev.deltalog.suites.support.NaiveReplay;
import dev.deltalog.suites.support.RandomHistory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class RandomHistoryTest {
    @Property(seed = "1", tries = 60)
    void everyVersionAgreesWithANaiveReplay(@ForAll long seed, @ForAll @IntRange(min = 1, max = 4) int threads)
            throws IOException {
        Path root = Files.createTempDirectory("history");
        try {
            check(
                    seed,
                    new LogBuilder(root),
                    Logs.open(root, DeltaLogOptions.defaults().withThreads(threads)));
        } finally {
            Logs.delete(root);
        }
    }

    private static void check(long seed, LogBuilder builder, DeltaLog log) {
        Random random = new Random(seed);
        List<List<Action>> commits = RandomHistory.commits(seed, 14);
        Snapshot follower = null;
        for (int version = 0; version < commits.size(); version++) {
            builder.commit(commits.get(version));
            addShortcut(builder, commits.subList(0, version + 1), random);
            if (random.nextInt(3) > 0) {
                follower = follower == null ? log.snapshot() : follower.update();
                assertThat(follower.getVersion()).isEqualTo(version);
                NaiveReplay.of(commits.subList(0, version + 1)).assertMatches(follower);
            }
        }
        for (int version = 0; version < commits.size(); version++) {
            NaiveReplay expected = NaiveReplay.of(commits.subList(0, version + 1));
            Snapshot snapshot = log.snapshotAt(version);
            expected.assertMatches(snapshot);
            assertThat(snapshot.scan().splits().stream().flatMap(split -> split.files(Logs.CONFIGURATION)))
                    .containsExactlyInAnyOrderElementsOf(expected.liveFiles());
        }
    }

    private static void addShortcut(LogBuilder builder, List<List<Action>> commits, Random random) {
        int version = commits.size() - 1;
        int choice = random.nextInt(8);
        if (choice == 0) {
            builder.parquet(
                    builder.file(version, ".checkpoint.parquet"),
                    CheckpointFormat.CLASSIC,
                    NaiveReplay.of(commits).actions());
            builder.hint(version);
        } else if (choice <= 2 && version > 0) {
            int from = random.nextInt(version);
            builder.compaction(
                    from,
                    version,
                    NaiveReplay.of(commits.subList(from, version + 1)).actions().toArray(Action[]::new));
        }
    }
}
