package dev.deltalog.suites.read;

import static dev.deltalog.suites.support.LogBuilder.add;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.Commit;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.Scan;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.follow.ChangeFeed;
import dev.deltalog.runtime.follow.FollowOffset;
import dev.deltalog.runtime.follow.Follower;
import dev.deltalog.runtime.follow.TableDiff;
import dev.deltalog.runtime.maintenance.DropFeature;
import dev.deltalog.runtime.maintenance.RewritePlanner;
import dev.deltalog.runtime.maintenance.Vacuum;
import dev.deltalog.runtime.maintenance.VacuumOptions;
import dev.deltalog.suites.support.LogBuilder;
import dev.deltalog.suites.support.Logs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReaderFeaturesTest {
    private static final Metadata RECORDING =
            LogBuilder.METADATA.withConfiguration(StringMap.of("delta.enableChangeDataFeed", "true"));
    private static final Protocol PLAIN = LogBuilder.protocol("v2Checkpoint", "vacuumProtocolCheck");
    private static final Protocol VECTORS = LogBuilder.protocol("deletionVectors");

    @TempDir
    Path root;

    private DeltaLog open(String... features) {
        return Logs.open(
                root,
                DeltaLogOptions.defaults().withReaderFeatures(Set.of(features)).withThreads(1));
    }

    private static void assertRefused(String feature, ThrowingCallable... calls) {
        for (ThrowingCallable call : calls) {
            assertThatThrownBy(call)
                    .isInstanceOf(UnsupportedTableException.class)
                    .hasMessageContaining(feature);
        }
    }

    private static Protocol recording(Protocol protocol) {
        List<String> features = new ArrayList<>(protocol.getWriterFeatures().orElseThrow());
        features.add("changeDataFeed");
        return protocol.withWriterFeatures(features);
    }

    @Test
    void whateverHandsOverFilesRefusesAFeatureThatIsNotNamed() {
        new LogBuilder(root)
                .commit(recording(PLAIN), RECORDING, add("a"))
                .commit(recording(VECTORS))
                .commit(add("b"));
        DeltaLog log = open("columnMapping");
        Snapshot latest = log.snapshot();
        Scan scan = latest.scan();
        String token = Logs.open(root).snapshot().scan().page(1).getNextToken().orElseThrow();

        assertRefused(
                "deletionVectors",
                latest::files,
                scan::splits,
                scan::readSpec,
                () -> scan.page(1),
                () -> scan.page(token, 1),
                () -> latest.newTransaction().scan().files(),
                () -> RewritePlanner.of(latest).bins(),
                () -> TableDiff.between(log.snapshotAt(0), latest),
                () -> TableDiff.comparingFiles(log.snapshotAt(0), latest),
                () -> Follower.of(log, FollowOffset.startOf(latest)).next(),
                () -> ChangeFeed.of(log, 0),
                () -> log.changes(2).toList());
        assertThat(Logs.paths(log.snapshotAt(0))).containsExactly("a");
        assertThat(Logs.paths(open("DELETIONVECTORS").snapshot())).containsExactly("a", "b");
        assertThat(open("deletionVectors").changes(0)).hasSize(3);
        assertThat(log.history()).hasSize(3);
        assertThat(scan.partitions()).hasSize(1);
    }

    @Test
    void aStreamEndsWhereTheFeatureAppears() {
        new LogBuilder(root)
                .commit(recording(PLAIN), RECORDING, add("a"))
                .commit(recording(VECTORS), add("b"))
                .commit(recording(PLAIN));
        DeltaLog log = open();

        try (Follower follower = Follower.of(log, FollowOffset.atVersion(log, 0))) {
            assertThat(follower.next().getChanges()).hasSize(1);
            assertRefused("at version 1", follower::next, follower::next);
        }
        Iterator<Commit> commits = log.changes(0).iterator();
        assertThat(commits.next().getVersion()).isZero();
        ChangeFeed feed = ChangeFeed.of(log, 0);
        assertRefused("at version 1", commits::next, () -> feed.files().toList());
    }

    @Test
    void aLegacyVersionImpliesItsFeatureAndAnUnknownFeatureIsNeverImplemented() {
        new LogBuilder(root)
                .commit(
                        Protocol.builder()
                                .minReaderVersion(2)
                                .minWriterVersion(5)
                                .build(),
                        RECORDING,
                        add("a"))
                .commit(LogBuilder.protocol("hologram"));

        assertRefused("columnMapping", open().snapshotAt(0)::files);
        assertThat(Logs.paths(open("columnMapping").snapshotAt(0))).containsExactly("a");
        assertRefused("hologram", () -> open("columnMapping").changes(0).toList());
    }

    @Test
    void theLibrarysOwnJobsAreNotHindered() {
        new LogBuilder(root).commit(VECTORS, LogBuilder.METADATA, add("a"));
        DeltaLog log = open();

        assertThat(log.snapshot().checkpoint().getVersion()).isZero();
        assertThat(Vacuum.plan(log, VacuumOptions.defaults()).files()).isEmpty();
        DropFeature.plan(log, "deletionVectors").apply();
        assertThat(Logs.paths(log.snapshot())).containsExactly("a");
    }

    @Test
    void aMisspeltNameIsRefused() {
        assertThatThrownBy(() -> open("deletionVector"))
                .isInstanceOf(DeltaLogException.class)
                .hasMessageContaining("did you mean 'deletionVectors'?");
    }
}
