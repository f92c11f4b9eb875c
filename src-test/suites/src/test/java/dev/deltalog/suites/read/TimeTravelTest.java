package dev.deltalog.suites.read;

import static dev.deltalog.suites.support.LogBuilder.METADATA;
import static dev.deltalog.suites.support.LogBuilder.add;
import static java.time.Instant.ofEpochMilli;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.Commit;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaTableUtils;
import dev.deltalog.runtime.DeltaTimeTravelSpec;
import dev.deltalog.runtime.ResolvedVersion;
import dev.deltalog.runtime.VersionNotFoundException;
import dev.deltalog.suites.support.LogBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimeTravelTest {
    @TempDir
    Path root;

    private LogBuilder builder;
    private DeltaLog log;

    @BeforeEach
    void start() {
        builder = new LogBuilder(root);
        log = builder.log();
    }

    private void fourCommits() throws IOException {
        builder.create().commit(add("a")).commit(add("b")).commit(add("c")).times(100, 90, 100, 200);
    }

    private static CommitInfo stamped(long millis) {
        return CommitInfo.builder().inCommitTimestamp(millis).build();
    }

    private static List<Long> millis(Stream<Commit> commits) {
        return commits.map(commit -> commit.getTimestamp().toEpochMilli()).toList();
    }

    @Test
    void fileTimesAreMadeToRise() throws IOException {
        fourCommits();
        assertThat(millis(log.history())).containsExactly(200L, 102L, 101L, 100L);
        assertThat(millis(log.changes(2))).containsExactly(102L, 200L);
        assertThat(log.snapshotAt(2).timestamp()).contains(ofEpochMilli(102));
    }

    @ParameterizedTest
    @CsvSource({"100,0,0", "101,1,1", "102,2,2", "103,2,3", "199,2,3", "200,3,3"})
    void anInstantFindsTheCommitsAroundIt(long millis, long before, long after) throws IOException {
        fourCommits();
        assertThat(log.snapshotAt(ofEpochMilli(millis).plusNanos(999_999)).getVersion())
                .isEqualTo(before);
        assertThat(log.versionAtOrAfter(ofEpochMilli(millis))).isEqualTo(after);
    }

    @Test
    void anInstantOutsideTheLogIsRefusedWithTheRange() throws IOException {
        fourCommits();
        assertThatThrownBy(() -> log.snapshotAt(ofEpochMilli(99)))
                .isInstanceOf(VersionNotFoundException.class)
                .hasMessageContainingAll("before the earliest", "00:00:00.100Z", "0 to 3");
        assertThatThrownBy(() -> log.snapshotAt(Instant.MAX)).hasMessageContainingAll("after the latest", "0 to 3");
        assertThatThrownBy(() -> log.versionAtOrAfter(ofEpochMilli(201))).isInstanceOf(VersionNotFoundException.class);
        assertThat(log.versionAtOrAfter(Instant.MIN)).isZero();

        ResolvedVersion last =
                DeltaTableUtils.resolveTimeTravelVersion(log, DeltaTimeTravelSpec.ofTimestamp(ofEpochMilli(201)), true);
        assertThat(last).returns(3L, ResolvedVersion::getVersion).returns("timestamp", ResolvedVersion::getAccessType);
        assertThat(DeltaTableUtils.resolveTimeTravelVersion(log, DeltaTimeTravelSpec.ofVersion(1)))
                .returns(1L, ResolvedVersion::getVersion)
                .returns("version", ResolvedVersion::getAccessType);
        assertThatThrownBy(() -> DeltaTableUtils.resolveTimeTravelVersion(log, DeltaTimeTravelSpec.ofVersion(4)))
                .isInstanceOf(VersionNotFoundException.class);
    }

    @Test
    void commitsBeforeTheEarliestCheckpointCannotBeReached() throws IOException {
        fourCommits();
        builder.times(100, 110, 120, 200)
                .checkpoint(2, List.of(add("a"), add("b")))
                .deleteCommits(0);
        assertThat(log.earliestVersion()).isEqualTo(2);
        assertThat(log.versionAtOrBefore(ofEpochMilli(120))).isEqualTo(2);
        assertThatThrownBy(() -> log.versionAtOrBefore(ofEpochMilli(119))).hasMessageContaining("2 to 3");
    }

    @Test
    void anInstantInAGapIsNotGuessedAt() throws IOException {
        fourCommits();
        builder.checkpoint(3, List.of(add("a"), add("b"), add("c"))).deleteCommits(2);
        assertThatThrownBy(() -> log.versionAtOrBefore(ofEpochMilli(150))).hasMessageContaining("commit 2");
    }

    @Test
    void inCommitTimestampsOverruleFileTimes() throws IOException {
        Metadata enabled = METADATA.withConfiguration(StringMap.of("delta.enableInCommitTimestamps", "true"));
        builder.commit(stamped(1000), LogBuilder.PROTOCOL, enabled)
                .commit(stamped(2000), add("a"))
                .times(5, 6);
        assertThat(millis(log.history())).containsExactly(2000L, 1000L);
        assertThat(log.versionAtOrBefore(ofEpochMilli(1999))).isZero();

        builder.commit(add("b"));
        assertThatThrownBy(() -> millis(log.history())).hasMessageContainingAll("00002.json", "inCommitTimestamp");
    }

    @ParameterizedTest
    @CsvSource({"100,0", "299,0", "300,1", "999,1", "1000,2", "1499,2", "1500,3"})
    void inCommitTimestampsEnabledMidwaySplitTheSearch(long millis, long version) throws IOException {
        Metadata enabled = METADATA.withConfiguration(StringMap.of(
                "delta.enableInCommitTimestamps", "true",
                "delta.inCommitTimestampEnablementVersion", "2",
                "delta.inCommitTimestampEnablementTimestamp", "1000"));
        builder.create().commit(add("a")).commit(stamped(1000), enabled).commit(stamped(1500), add("b"));
        builder.times(100, 300, 310, 320);
        assertThat(log.versionAtOrBefore(ofEpochMilli(millis))).isEqualTo(version);
        assertThat(millis(log.changes(0))).containsExactly(100L, 300L, 1000L, 1500L);
    }
}
