package dev.deltalog.suites.maintenance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.LogCleanup;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.files.LogFile;
import dev.deltalog.suites.support.Logs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The table has versions 0 to 5, and checkpoints at 2 and 4. */
class CleanupTest {
    private static final Duration EXPIRED = Duration.ofDays(40);

    @TempDir
    Path root;

    private TableFixture table(String... properties) throws IOException {
        TableFixture table = TableFixture.create(root.resolve("t"), properties);
        for (int version = 1; version <= 5; version++) {
            table.append("f" + version, 1);
            if (version % 2 == 0) {
                table.log.snapshot().checkpoint();
            }
        }
        table.age(EXPIRED);
        return table;
    }

    private static List<String> names(LogCleanup cleanup) {
        return cleanup.getFiles().stream()
                .map(file -> file.getName().replaceAll("0{19}", ""))
                .toList();
    }

    private static void setTime(Path file, Instant time) throws IOException {
        Files.setLastModifiedTime(file, FileTime.from(time));
    }

    @Test
    void aDryRunListsWhatApplyDeletes() throws IOException {
        TableFixture table = table();
        table.log.writeCompaction(3, 5);
        Path staged = Files.createDirectory(table.root.resolve("_delta_log/_staged_commits"));
        Files.writeString(staged.resolve(new LogFile.StagedCommit(4, "u").name()), "{}");
        Files.writeString(staged.resolve(new LogFile.StagedCommit(5, "u").name()), "{}");
        Files.writeString(table.root.resolve("_delta_log/.left.tmp"), "by a killed writer");
        Files.writeString(table.root.resolve("_delta_log/notes.txt"), "a stranger's");
        table.age(EXPIRED);
        List<Path> before = Logs.filesBelow(root);

        LogCleanup cleanup = table.log.planCleanup();
        assertThat(cleanup.getKeptCheckpointVersion()).contains(4L);
        assertThat(names(cleanup))
                .containsExactly(
                        "3.5.compacted.json",
                        "0.crc",
                        "0.json",
                        "1.crc",
                        "1.json",
                        "2.checkpoint.parquet",
                        "2.crc",
                        "2.json",
                        "3.crc",
                        "3.json",
                        "4.u.json",
                        ".left.tmp");
        assertThat(Logs.filesBelow(root)).isEqualTo(before);

        cleanup.apply();
        assertThat(Logs.filesBelow(root)).hasSize(before.size() - 12);
        assertThat(table.log.earliestVersion()).isEqualTo(4);
        assertThat(table.paths()).hasSize(5);
        assertThat(table.log.planCleanup().getFiles()).isEmpty();
    }

    @Test
    void theNewestCommitAtOrBeforeMidnightStaysReadable() throws IOException {
        TableFixture table = table();
        Instant midnight = Instant.parse("2020-01-01T00:00:00Z");
        for (int version = 0; version <= 5; version++) {
            setTime(table.commitFile(version), midnight.plusMillis(version - 3));
        }
        Clock lateThatDay = Clock.fixed(Instant.parse("2020-01-31T23:00:00Z"), ZoneOffset.UTC);
        var log = Logs.open(table.root, DeltaLogOptions.defaults().withClock(lateThatDay));
        assertThat(log.planCleanup().getKeptCheckpointVersion()).contains(2L);

        setTime(table.commitFile(3), midnight.minusMillis(1));
        setTime(table.commitFile(2), midnight.minusMillis(2));
        setTime(table.commitFile(1), midnight.minusMillis(3));
        setTime(table.commitFile(0), midnight.minusMillis(4));
        setTime(table.commitFile(4), midnight);
        assertThat(log.planCleanup().getKeptCheckpointVersion()).contains(4L);
    }

    @Test
    void aCommitThatAnchorsAnAdjustedTimeStays() throws IOException {
        TableFixture table = table();
        setTime(table.commitFile(4), Instant.now().minus(Duration.ofDays(50)));
        Instant adjusted = table.log.snapshotAt(4).timestamp().orElseThrow();
        table.log.planCleanup().apply();
        assertThat(table.commitFile(2)).doesNotExist();
        assertThat(table.log.snapshotAt(4).timestamp()).contains(adjusted);
    }

    @Test
    void neverReliesOnADamagedCheckpointOrALogWithAGap() throws IOException {
        TableFixture table = table();
        Files.writeString(table.logFile(new LogFile.ClassicCheckpoint(4)), "torn");
        assertThat(table.log.planCleanup().getKeptCheckpointVersion()).contains(2L);
        table.log.writeCompaction(3, 5);
        Files.delete(table.commitFile(3));
        assertThat(table.log.planCleanup().getSkipReason().orElseThrow()).contains("missing");
    }

    @Test
    void aV2TableKeepsItsSidecarsAndGetsAClassicName() throws IOException {
        TableFixture table = table("delta.checkpointPolicy", "v2");
        var kept = table.log.snapshotAt(4).checkpoint();
        Path inProgress = Files.writeString(table.root.resolve("_delta_log/_sidecars/fresh.parquet"), "");
        table.log.planCleanup().apply();

        assertThat(Logs.filesBelow(inProgress.getParent()))
                .containsExactlyInAnyOrder(
                        inProgress, Path.of(kept.getSidecars().get(0).toUri()));
        Files.delete(Path.of(kept.getPath().toUri()));
        assertThat(table.paths()).hasSize(5);
    }

    @Test
    void followsACheckpointThatFallsDue() throws IOException {
        TableFixture table = table("delta.checkpointInterval", "6");
        table.append("f6", 1);
        assertThat(table.log.earliestVersion()).isEqualTo(4);
    }

    @Test
    void isSkippedWhereItIsNotWanted() throws IOException {
        TableFixture table = table("delta.enableExpiredLogCleanup", "false");
        assertThat(table.log.planCleanup().getSkipReason().orElseThrow()).contains("enableExpiredLogCleanup");
        assertThat(table.log.planCleanup().getFiles()).isEmpty();
    }

    @Test
    void protectedVersionsStayUntilAllOfThemHaveExpired() throws IOException {
        LogCleanup cleanup = protectedBefore(5).log.planCleanup();
        assertThat(cleanup.getSkipReason().orElseThrow()).contains("checkpointProtection", "before 5");
        assertThat(cleanup.getFiles()).isEmpty();
    }

    @Test
    void protectedVersionsGoInOneRunWithTheirCheckpointsLast() throws IOException {
        TableFixture table = protectedBefore(4);
        LogCleanup cleanup = table.log.planCleanup();
        assertThat(names(cleanup)).containsSubsequence("0.json", "3.json", "2.checkpoint.parquet");
        cleanup.apply();
        assertThat(table.log.earliestVersion()).isEqualTo(4);
    }

    private TableFixture protectedBefore(long version) throws IOException {
        return table(
                "delta.feature.checkpointProtection",
                "supported",
                "delta.requireCheckpointProtectionBeforeVersion",
                Long.toString(version));
    }

    @Test
    void aPlanDoesNotOutliveItsTable() throws IOException {
        TableFixture table = table();
        LogCleanup stale = table.log.planCleanup();
        Files.move(table.root, root.resolve("trash"));
        TableFixture.create(table.root);
        assertThatThrownBy(stale::apply).hasMessageContaining("dropped and recreated");
        assertThat(table.commitFile(0)).exists();
    }
}
