package dev.deltalog.suites.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.Action;
import dev.deltalog.model.Metadata;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.suites.support.Logs;
import dev.deltalog.suites.support.NaiveReplay;
import dev.deltalog.suites.support.RandomHistory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Random histories, through our own commits, checksums, checkpoints, compactions and clean-up. */
class WrittenHistoryTest {
    private static final int VERSIONS = 16;

    @Property(seed = "5", tries = 10, shrinking = ShrinkingMode.OFF)
    void everyVersionAgreesWithANaiveReplay(@ForAll long seed, @ForAll boolean v2) throws IOException {
        List<List<Action>> commits = RandomHistory.commits(seed, VERSIONS).stream()
                .map(commit ->
                        commit.stream().map(action -> asWeWriteIt(action, v2)).toList())
                .toList();
        Path root = Files.createTempDirectory("history");
        try {
            TableFixture table = new TableFixture(root);
            write(table, commits, new Random(seed));
            assertEveryVersion(table, commits);

            // Checksums would answer for the protocol, the metadata, transactions and domains.
            for (Path file : Logs.filesBelow(root)) {
                if (file.toString().endsWith(".crc")) {
                    Files.delete(file);
                }
            }
            assertEveryVersion(table, commits);

            table.age(Duration.ofDays(40));
            table.log.planCleanup().apply();
            assertThat(table.log.earliestVersion()).isGreaterThanOrEqualTo(10);
            assertEveryVersion(table, commits);
        } finally {
            Logs.delete(root);
        }
    }

    private static Action asWeWriteIt(Action action, boolean v2) {
        return action instanceof Metadata metadata
                ? metadata.withCreatedTime(1)
                        .withConfiguration(
                                metadata.getConfiguration().with("delta.checkpointPolicy", v2 ? "v2" : "classic"))
                : action;
    }

    private static void write(TableFixture table, List<List<Action>> commits, Random random) {
        for (int version = 0; version < commits.size(); version++) {
            Transaction transaction = version == 0
                    ? table.log.createTable((Metadata) commits.get(0).get(1))
                    : table.begin();
            transaction.applyAll(commits.get(version)).commit("RANDOM");
            assertThat(ChecksumTest.hasRightChecksum(table)).isTrue();
            if (random.nextInt(6) == 0) {
                table.log.snapshot().checkpoint();
            }
            if (version > 0 && random.nextInt(3) == 0) {
                table.log.writeCompaction(Math.max(0, version - 1 - random.nextInt(5)), version);
            }
        }
    }

    private static void assertEveryVersion(TableFixture table, List<List<Action>> commits) {
        for (int version = (int) table.log.earliestVersion(); version < commits.size(); version++) {
            NaiveReplay.of(commits.subList(0, version + 1)).assertMatches(table.log.snapshotAt(version));
        }
    }
}
