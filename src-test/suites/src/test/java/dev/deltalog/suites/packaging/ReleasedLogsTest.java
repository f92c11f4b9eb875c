package dev.deltalog.suites.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.Drift;
import dev.deltalog.runtime.LogVerification;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.internal.checkpoint.OpenCheckpoint;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.suites.support.Logs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Stored data keeps opening: each release once wrote the sample table's history, with every kind of log file. */
class ReleasedLogsTest {
    static List<Path> releases() throws IOException {
        return tablesIn("released");
    }

    static List<Path> incrementalReleases() throws IOException {
        return tablesIn("released-incremental");
    }

    private static List<Path> tablesIn(String folder) throws IOException {
        try (Stream<Path> entries = Files.list(
                Checkout.ROOT.resolve("src-test/suites/src/test/resources").resolve(folder))) {
            return entries.filter(Files::isDirectory).sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("releases")
    void stillGivesTheSampleTablesStates(Path release) {
        Configuration configuration = new Configuration(false);
        DeltaLog log = DeltaLog.forTable(configuration, release.toString());
        DeltaLog sample = DeltaLog.forTable(configuration, Checkout.SAMPLE_TABLE.toString());

        for (long version = 0; version <= 5; version++) {
            Snapshot expected = sample.snapshotAt(Math.min(version, 4));
            Snapshot actual = log.snapshotAt(version);
            assertThat(actual.files())
                    .containsExactlyInAnyOrderElementsOf(expected.files().toList());
            assertThat(actual.getSchema()).isEqualTo(expected.getSchema());
            assertThat(actual.getTransactions()).isEqualTo(expected.getTransactions());
        }
        assertThat(log.snapshot().getDomainMetadata()).containsOnlyKeys("com.example");
        assertThat(Drift.find(log)).isEmpty();

        // Snapshots would pass over a file that they can no longer read. Verification does not.
        LogVerification verification = LogVerification.of(log);
        assertThat(verification.getProblems()).isEmpty();
        assertThat(List.of(
                        verification.getCheckpointCount(),
                        verification.getChecksumCount(),
                        verification.getCompactionCount()))
                .containsExactly(2, 6, 1);
    }

    @ParameterizedTest
    @MethodSource("incrementalReleases")
    void stillReadsACheckpointThatNamesAnOlderSidecar(Path release) {
        Snapshot snapshot = Logs.open(release).snapshot();

        assertThat(Logs.filesBelow(release.resolve("_delta_log/_sidecars"))).hasSize(2);
        assertThat(Logs.paths(snapshot))
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(0, 302).mapToObj(i -> "f" + i).toList());
        assertThat(IntStream.rangeClosed(0, 4)
                        .mapToObj(p -> snapshot.scan()
                                .filter(Expressions.parse("p = " + p))
                                .files()
                                .count()))
                .containsExactly(100L, 100L, 100L, 2L, 0L);
        assertThat(LogVerification.of(Logs.open(release)).getProblems()).isEmpty();
    }

    @Test
    void theChecksumsOfReleasedTagsAndFootersStillHold(@TempDir Path folder) throws IOException {
        Path release = Checkout.ROOT.resolve("src-test/suites/src/test/resources/released-incremental/0.3.0");
        TableContext table =
                TableContext.of(Logs.CONFIGURATION, Logs.open(release).getTableRoot(), DeltaLogOptions.defaults());
        OpenCheckpoint checkpoint = OpenCheckpoint.open(
                table, LogListing.from(table, 2).checkpoints().get(0));

        assertThat(checkpoint.slices())
                .hasSize(2)
                .allMatch(slice -> slice.parquetFile(table.storage())
                        .orElseThrow()
                        .note("deltalog.layout")
                        .isPresent());

        // Only confirmed tags let a filter do without the sidecar of the other partitions.
        Path copy = Logs.copy(release, folder.resolve("table"));
        Files.delete(Collections.max(
                Logs.filesBelow(copy.resolve("_delta_log/_sidecars")),
                Comparator.comparingLong(file -> file.toFile().length())));
        assertThat(Logs.open(copy)
                        .snapshot()
                        .scan()
                        .filter(Expressions.parse("p = 3"))
                        .files())
                .hasSize(2);
    }
}
