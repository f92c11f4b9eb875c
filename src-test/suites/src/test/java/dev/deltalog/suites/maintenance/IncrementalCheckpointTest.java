package dev.deltalog.suites.maintenance;

import static dev.deltalog.runtime.TableFixture.file;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.Action;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.InterceptedLogs;
import dev.deltalog.runtime.LogProblemKind;
import dev.deltalog.runtime.LogVerification;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.internal.checkpoint.WrittenCheckpoint;
import dev.deltalog.runtime.internal.table.SnapshotImpl;
import dev.deltalog.runtime.internal.upkeep.Checkpointer;
import dev.deltalog.suites.support.WatchedFileSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IncrementalCheckpointTest {
    private static final int ROWS_PER_SIDECAR = 100;

    private TableFixture table;
    private WrittenCheckpoint first;

    /** Three full sidecars, one for each partition. */
    @BeforeEach
    void create(@TempDir Path root) {
        table = TableFixture.create(root, "delta.checkpointPolicy", "v2", "delta.checkpointInterval", "1000000");
        table.begin()
                .addAll(IntStream.range(0, 300)
                        .mapToObj(i -> file("f" + i, i % 3))
                        .toList())
                .commit("WRITE");
        first = checkpoint();
    }

    private WrittenCheckpoint checkpoint() {
        return table.checkpoint(ROWS_PER_SIDECAR, DeltaLogOptions.defaults());
    }

    @AfterEach
    void theNewestCheckpointAgreesWithTheCommits() {
        assertThat(LogVerification.of(table.log).getProblems()).isEmpty();
    }

    @Test
    void anAppendKeepsEverySidecar() {
        table.append("new", 1);
        WrittenCheckpoint next = checkpoint();
        assertThat(next.sidecars()).hasSize(4).containsAll(first.sidecars());
        assertThat(next.adds()).isEqualTo(301);
    }

    @Test
    void verifyOpensASharedSidecarNoMoreOftenThanAnUnsharedOne() {
        List<String> alone = opensOfFirstSidecarByVerify();
        for (int i = 0; i < 3; i++) {
            table.append("new" + i, 1);
            assertThat(checkpoint().sidecars()).containsAll(first.sidecars());
        }

        assertThat(opensOfFirstSidecarByVerify()).isNotEmpty().isEqualTo(alone);
    }

    private List<String> opensOfFirstSidecarByVerify() {
        WatchedFileSystem.Watch watch =
                WatchedFileSystem.watch(Path.of(table.log.getTableRoot().toUri()));
        assertThat(LogVerification.of(watch.log()).getProblems()).isEmpty();
        return watch.opened.stream()
                .filter(name -> name.endsWith(first.sidecars().get(0).getName()))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"\"f7\"|\"g7\"|lacks the file g7", "\"p\":\"2\"|\"p\":\"3\"|misstates the file f"})
    void verifyHoldsASharedSidecarAgainstEachCheckpointsCommits(String before, String after, String message)
            throws IOException {
        table.append("new", 1);
        assertThat(checkpoint().sidecars()).containsAll(first.sidecars());
        Path commit = Path.of(table.log.snapshot().commitFile(1).toUri());
        String sound = Files.readString(commit);
        Files.writeString(commit, sound.replaceFirst(before, after));

        assertThat(LogVerification.of(table.log).getProblems())
                .filteredOn(problem -> problem.getKind() == LogProblemKind.CHECKPOINT_MISMATCH)
                .hasSize(2)
                .allMatch(problem -> problem.getMessage().contains(message));
        Files.writeString(commit, sound);
    }

    @Test
    void aChangeRewritesOnlyTheSidecarOfItsFile() {
        table.begin().remove(table.live("f1").remove()).commit("DELETE");
        assertThat(checkpoint().sidecars())
                .contains(first.sidecars().get(0), first.sidecars().get(2))
                .doesNotContain(first.sidecars().get(1));
        table.begin().add(table.live("f0").withSize(7).withDataChange(false)).commit("COMPUTE STATS");
        assertThat(checkpoint().sidecars()).doesNotContain(first.sidecars().get(0));
        assertThat(table.live("f0").getSize()).isEqualTo(7);
        assertThat(table.paths()).hasSize(299).doesNotContain("f1");
    }

    @Test
    void tombstonesExpireWithoutARewriteOfTheAdds() {
        table.begin().replaceWhere(Expressions.parse("p = 1")).commit("DELETE");
        WrittenCheckpoint withTombstones = checkpoint();
        table.begin().commit("NOTHING");
        WrittenCheckpoint later = table.checkpoint(
                ROWS_PER_SIDECAR,
                DeltaLogOptions.defaults().withClock(Clock.offset(Clock.systemUTC(), Duration.ofDays(8))));
        assertThat(withTombstones.sidecars()).hasSize(3);
        assertThat(later.sidecars())
                .containsExactly(first.sidecars().get(0), first.sidecars().get(2));
    }

    @Test
    void otherColumnsMeanNewSidecars() {
        table.begin().setProperty("delta.checkpoint.writeStatsAsStruct", "true").commit("SET TBLPROPERTIES");
        assertThat(checkpoint().sidecars()).hasSize(3).doesNotContainAnyElementsOf(first.sidecars());
    }

    @Test
    void aDamagedSidecarIsNotPassedOn() throws IOException {
        Path sidecar = Path.of(first.sidecars().get(1).toUri());
        byte[] sound = Files.readAllBytes(sidecar);
        byte[] damaged = sound.clone();
        Arrays.fill(damaged, 100, 110, (byte) 1);
        Files.write(sidecar, damaged);
        table.append("new", 1);

        assertThat(checkpoint().sidecars()).doesNotContain(first.sidecars().get(1));
        assertThat(table.paths()).hasSize(301);
        Files.write(sidecar, sound);
    }

    @Test
    void ourCleanUpKeepsTheOldSidecarsThatAreStillNamed() throws IOException {
        table.begin().remove(table.live("f1").remove()).commit("DELETE");
        checkpoint();
        table.begin().commit("NOTHING");
        table.age(Duration.ofDays(40));
        table.log.planCleanup().apply();
        assertThat(first.sidecars())
                .map(path -> Files.exists(Path.of(path.toUri())))
                .containsExactly(true, false, true);
        assertThat(table.paths()).hasSize(299);
    }

    @Test
    void aTableWhoseCommitsHaveExpiredKeepsNoSidecar() throws IOException {
        table.append("new", 1);
        table.age(Duration.ofDays(40));

        assertThat(checkpoint().sidecars()).doesNotContainAnyElementsOf(first.sidecars());
    }

    @Test
    void aCheckpointThatAppearsMeanwhileMeansNewSidecars() {
        table.append("new", 1);
        table.append("newer", 1);
        AtomicBoolean appeared = new AtomicBoolean();
        DeltaLog log = InterceptedLogs.open(table.root, (call, real) -> {
            if (call.startsWith("putIfAbsent") && !appeared.getAndSet(true)) {
                table.log.snapshotAt(2).checkpoint();
            }
            return real.proceed();
        });

        WrittenCheckpoint next = Checkpointer.checkpoint(SnapshotImpl.stateOf(log.snapshot()), ROWS_PER_SIDECAR);

        assertThat(next.sidecars()).doesNotContainAnyElementsOf(first.sidecars());
        assertThat(next.adds()).isEqualTo(302);
    }

    @Test
    void sidecarsOutliveTheirLastCheckpointWhileItsSuccessorIsNew() throws IOException {
        table.append("new", 1);
        table.age(Duration.ofDays(40));
        checkpoint();

        table.log.planCleanup().apply();
        assertThat(Path.of(first.file().path().toUri())).doesNotExist();
        assertThat(first.sidecars()).allMatch(path -> Files.exists(Path.of(path.toUri())));

        table.age(Duration.ofDays(40));
        table.log.planCleanup().apply();
        assertThat(first.sidecars()).noneMatch(path -> Files.exists(Path.of(path.toUri())));
    }

    /** CI asks for a thousand. */
    @Test
    void sidecarsStayFewOverManyCheckpoints() throws IOException {
        Random random = new Random(1);
        List<String> live = new ArrayList<>(table.paths());
        WrittenCheckpoint last = first;
        for (long version = 2; version < 2 + Long.getLong("deltalog.checkpoints", 40); version++) {
            Action change = file("g" + version, random.nextInt(3));
            if (random.nextInt(4) == 0) {
                change = file(live.remove(random.nextInt(live.size())), 0).remove();
            } else {
                live.add("g" + version);
            }
            table.writeRaw(version, change);
            last = checkpoint();
            assertThat((long) last.sidecars().size()).isLessThanOrEqualTo(2 * last.actions() / ROWS_PER_SIDECAR + 7);
            forgetVersionsBefore(version);
        }
        assertThat(table.paths()).containsExactlyInAnyOrderElementsOf(live);
        assertThat(last.adds()).isEqualTo(live.size());
    }

    /** A short log is quicker to list. */
    private void forgetVersionsBefore(long version) throws IOException {
        for (String name : table.logNames()) {
            if (name.startsWith("0") && Long.parseLong(name.substring(0, 20)) < version) {
                Files.delete(table.root.resolve("_delta_log").resolve(name));
            }
        }
    }
}
