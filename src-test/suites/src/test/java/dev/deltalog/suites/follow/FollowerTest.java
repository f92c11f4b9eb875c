package dev.deltalog.suites.follow;

import static dev.deltalog.suites.support.LogBuilder.METADATA;
import static dev.deltalog.suites.support.LogBuilder.add;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.ActionJson;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.DeletionVectors;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.RowIndexes;
import dev.deltalog.runtime.StorageException;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.VersionNotFoundException;
import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.follow.ChangeBatch;
import dev.deltalog.runtime.follow.ChangeHandling;
import dev.deltalog.runtime.follow.FileChange;
import dev.deltalog.runtime.follow.FollowOffset;
import dev.deltalog.runtime.follow.Follower;
import dev.deltalog.runtime.follow.OffsetExpiredException;
import dev.deltalog.runtime.follow.RefusedChangeException;
import dev.deltalog.runtime.follow.TableDiff;
import dev.deltalog.runtime.follow.TableRecreatedException;
import dev.deltalog.suites.support.LogBuilder;
import dev.deltalog.suites.support.Logs;
import dev.deltalog.suites.support.WatchedFileSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FollowerTest {
    private static final Metadata ZONED = METADATA.withPartitionColumns(List.of("zone"));

    @TempDir
    Path root;

    private LogBuilder table;

    @BeforeEach
    void createTable() {
        table = new LogBuilder(root).create(add("a"), add("b"));
    }

    private Follower from(long version) {
        return Follower.of(table.log(), FollowOffset.atVersion(table.log(), version));
    }

    private static String text(ChangeBatch batch) {
        return batch.getChanges().stream()
                .map(change -> change.getRemoved()
                                .map(file -> "-" + file.getPath())
                                .orElse("")
                        + change.getAdded().map(file -> "+" + file.getPath()).orElse(""))
                .collect(Collectors.joining(" "));
    }

    private static List<String> drain(Follower follower) {
        return Stream.generate(follower::next)
                .map(FollowerTest::text)
                .takeWhile(text -> !text.isEmpty())
                .toList();
    }

    private static AddFile inZone(String path, String zone) {
        return add(path).withPartitionValues(StringMap.of("zone", zone));
    }

    @Test
    void storedOffsetsKeepTheirMeaning() {
        AddFile withVector = add("%61").withDeletionVector(DeletionVectors.inline(RowIndexes.of(1)));
        table.commit(
                add("b").remove(),
                add("moved").withDataChange(false),
                add("z"),
                withVector,
                add("c"),
                add("a").remove());
        table.commit(
                add("😀"),
                add("Ａ"),
                add("late").withModificationTime(2),
                add("old").withModificationTime(0));

        String inCommit = "{\"format\":1,\"tableId\":\"table-1\",\"version\":1,\"position\":1,\"inSnapshot\":false}";
        assertThat(from(1).maxFiles(1).next().getNextOffset().toJson()).isEqualTo(inCommit);
        assertThat(drain(Follower.of(table.log(), FollowOffset.fromJson("\uFEFF" + inCommit + "\r\n"))
                        .maxFiles(1)))
                .startsWith("-a+%61", "+c", "-b", "+moved");

        String inSnapshot = "{\"format\":1,\"tableId\":\"table-1\",\"version\":2,\"position\":2,\"inSnapshot\":true}";
        ChangeBatch rest =
                Follower.of(table.log(), FollowOffset.fromJson(inSnapshot)).next();
        assertThat(text(rest)).isEqualTo("+c +moved +z +Ａ +😀 +late");
        assertThat(rest.isSnapshot()).isTrue();
        assertThat(rest.getChanges()).allMatch(FileChange::changesData);
    }

    @ParameterizedTest
    @CsvSource({"1, -1, 0", "1, 0, 1", "1, 41, 42", "3, -100, 0", "3, -20, 0", "3, -19, 0"})
    void sparksOffsetsAreRead(int format, long index, long position) {
        String sparks =
                "{\"sourceVersion\":%d,\"reservoirId\":\"t\",\"reservoirVersion\":7,\"index\":%d,\"isStartingVersion\":true}";
        FollowOffset offset = FollowOffset.fromSparkJson(sparks.formatted(format, index));
        assertThat(offset.getPosition()).isEqualTo(position);
        assertThat(offset.toSparkJson()).isEqualTo(sparks.formatted(1, position - 1));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "{'format':1,'tab|the offset",
                "{'format':2}|format 2",
                "{'reservoirId':'t'}|fromSparkJson",
                "{'format':1,'tableId':'t','version':1,'inSnapshot':true}|position must be a whole number, but is missing",
                "{'format':1,'tableId':'t','version':-1,'position':0,'inSnapshot':true}|negative"
            })
    void aDamagedOffsetIsRefused(String json, String message) {
        assertThatThrownBy(() -> FollowOffset.fromJson(json.replace('\'', '"')))
                .isInstanceOf(DeltaLogException.class)
                .hasMessageContaining(message);
    }

    @Test
    void anOffsetBeyondItsCommitOrTheLogIsRefused() {
        String json = "{\"format\":1,\"tableId\":\"table-1\",\"version\":%d,\"position\":%d,\"inSnapshot\":false}";
        assertThatThrownBy(Follower.of(table.log(), FollowOffset.fromJson(json.formatted(0, 3)))::next)
                .hasMessageContaining("has only 2 changes");
        assertThatThrownBy(Follower.of(table.log(), FollowOffset.fromJson(json.formatted(2, 0)))::next)
                .isInstanceOf(VersionNotFoundException.class);
    }

    @Test
    void aFollowerStartsAtATimeOrNow() throws IOException {
        table.commit(add("c")).commit(add("d")).times(1000, 2000, 3000);
        DeltaLog log = table.log();
        ChangeBatch batch = Follower.of(log, FollowOffset.atTime(log, Instant.ofEpochMilli(1500)))
                .next();
        assertThat(text(batch)).isEqualTo("+c +d");
        assertThat(batch.getTimestamp()).contains(Instant.ofEpochMilli(3000));
        assertThat(FollowOffset.atTime(log, Instant.EPOCH).getVersion()).isZero();
        assertThat(FollowOffset.atTime(log, Instant.ofEpochMilli(3001))).isEqualTo(FollowOffset.now(log));
        assertThatThrownBy(() -> FollowOffset.atTime(log, Instant.now().plusSeconds(3600)))
                .isInstanceOf(VersionNotFoundException.class);

        table.checkpoint(2, List.of()).deleteCommits(0, 1);
        assertThatThrownBy(() -> FollowOffset.atTime(log, Instant.ofEpochMilli(1500)))
                .isInstanceOf(VersionNotFoundException.class);
    }

    @Test
    void anInCommitTimestampIsTheTime() {
        table.commit(
                ActionJson.read("{\"commitInfo\":{\"inCommitTimestamp\":77}}").unwrap(),
                METADATA.withConfiguration(StringMap.of("delta.enableInCommitTimestamps", "true")));
        assertThat(from(1).next().getTimestamp()).contains(Instant.ofEpochMilli(77));
    }

    @Test
    void aBatchEndsAtAChangeOfSchemaOrAtItsVersionLimit() {
        Metadata wider = METADATA.withSchemaString(
                METADATA.schema().add("n", PrimitiveType.LONG).toJson());
        table.commit(add("c")).commit(wider).commit(add("d"));
        Follower follower = from(0);
        assertThat(follower.next().getMetadata()).isEqualTo(METADATA);
        assertThat(follower.next().getMetadata()).isEqualTo(wider);
        assertThat(drain(from(0))).containsExactly("+a +b +c", "+d");
        assertThat(drain(from(0).maxVersions(1))).containsExactly("+a +b", "+c", "+d");
    }

    @Test
    void deletesAndRearrangementsAreDeliveredSkippedOrRefused() {
        table.commit(add("a").remove(false), add("packed").withDataChange(false))
                .commit(add("b").remove(), add("updated"))
                .commit(add("c"));
        assertThat(drain(from(1))).containsExactly("-a +packed +updated -b +c");
        assertThat(drain(from(1).onDeletes(ChangeHandling.SKIP))).containsExactly("-a +packed +c");
        assertThat(drain(from(1).onRearrangements(ChangeHandling.SKIP))).containsExactly("+updated -b +c");
        assertThatThrownBy(from(1).onRearrangements(ChangeHandling.FAIL)::next).hasMessageContaining("rearranges");

        Follower strict = from(0).onDeletes(ChangeHandling.FAIL);
        assertThat(text(strict.next())).isEqualTo("+a +b -a +packed");
        assertThatThrownBy(strict::next)
                .isInstanceOf(RefusedChangeException.class)
                .hasMessageContaining("version 2");
        assertThat(drain(strict.onDeletes(ChangeHandling.SKIP))).containsExactly("+c");
    }

    @Test
    void aFilterKeepsPartitionsAndRemovesThatMayBeInThem() {
        table.commit(
                        ZONED,
                        add("a").remove(),
                        add("b").remove().withPartitionValues(null),
                        inZone("e", "east"),
                        inZone("w", "west"))
                .commit(inZone("w", "west").remove())
                .commit(inZone("e2", "east"));
        Expression east = Expressions.parse("zone = 'east'");
        assertThat(drain(from(1).filter(east))).containsExactly("+e -a -b +e2");
        assertThat(drain(from(2).filter(east).onDeletes(ChangeHandling.FAIL))).containsExactly("+e2");
        assertThat(drain(Follower.of(
                                table.log(), FollowOffset.startOf(table.log().snapshotAt(1)))
                        .filter(east)))
                .containsExactly("+e", "+e2");
        assertThatThrownBy(from(1).filter(Expressions.parse("id > 1"))::next)
                .hasMessageContaining("partition columns [zone]");
    }

    @Test
    void theLaterActionCountsIfACommitNamesAFileTwice() {
        table.commit(add("a"), add("a").remove(), add("b").remove(), add("b"));
        assertThat(drain(from(1))).containsExactly("-a -b+b");
        assertThat(Logs.paths(table.log().snapshot())).containsExactly("b");
    }

    @Test
    void anOverruledActionKeepsItsPosition() {
        table.commit(add("f"), add("g"), add("f"), add("f").remove(), add("g").withDataChange(false), add("h"));
        String json = "{\"format\":1,\"tableId\":\"table-1\",\"version\":1,\"position\":%d,\"inSnapshot\":false}";
        // Release 0.2.0 delivered +f +g -f +h +g.
        assertThat(Stream.of(0, 1, 2, 3, 4)
                        .flatMap(position ->
                                drain(Follower.of(table.log(), FollowOffset.fromJson(json.formatted(position))))
                                        .stream()))
                .containsExactly("+g -f +h +g", "+g -f +h +g", "-f +h +g", "+h +g", "+g");
    }

    @Test
    void aFileThatIsAddedTwiceIsNewDataOnce() {
        table.commit(add("f"), add("f")).commit(add("g"), add("g"), add("h"), add("h").withDataChange(false));
        assertThat(drain(from(1).onRearrangements(ChangeHandling.SKIP))).containsExactly("+f +g +h");
    }

    @Test
    void aFilterThatAPartitionDoesNotDecideIsRefused() {
        table.commit(ZONED, add("a").remove(), add("b").remove()).commit(inZone("e", "east"), inZone("w", "west"));
        assertThat(drain(from(2).filter(Expressions.parse("upper(zone) = 'EAST'"))))
                .containsExactly("+e");
        assertThatThrownBy(from(2).filter(Expressions.parse("uper(zone) = 'EAST'"))::next)
                .hasMessageContaining("do not decide");
    }

    @Test
    void aCheckpointThatACleanUpLeftBehindIsNoDamage() throws IOException {
        table.commit(add("c")).commit(add("d")).commit(add("e")).commit(add("f"));
        DeltaLog log = table.log();
        FollowOffset behind = FollowOffset.atVersion(log, 3);
        FollowOffset caughtUp = FollowOffset.atVersion(log, 4);
        table.checkpoint(2, List.of())
                .checkpoint(4, List.of(add("f")))
                .compaction(0, 1, LogBuilder.PROTOCOL, METADATA)
                .times(1000, 2000, 3000, 4000, 5000)
                .deleteCommits(0, 1, 2, 3);

        assertThat(drain(Follower.of(log, caughtUp))).containsExactly("+f");
        assertThatThrownBy(Follower.of(log, behind)::next).isInstanceOf(OffsetExpiredException.class);
        assertThat(log.earliestVersion()).isEqualTo(4);
        assertThat(log.history()).hasSize(1);
        assertThat(TableDiff.between(log.snapshotAt(2), log.snapshot()).getAddedFileCount())
                .isOne();
        assertThat(List.<ThrowingCallable>of(
                        () -> log.snapshotAt(0),
                        () -> log.snapshotAt(3),
                        () -> log.changes(3),
                        () -> log.snapshotAt(Instant.ofEpochMilli(4000)),
                        () -> log.versionAtOrAfter(Instant.ofEpochMilli(4000))))
                .allSatisfy(call -> assertThatThrownBy(call).isInstanceOf(VersionNotFoundException.class));

        Files.delete(table.file(4, ".checkpoint.parquet"));
        assertThatThrownBy(() -> log.snapshotAt(4))
                .isInstanceOf(CorruptLogException.class)
                .hasMessageContaining("commit 3");
    }

    @Test
    void theHistoryOfADamagedTableKeepsItsInCommitTimestamps() {
        table.commit(
                        ActionJson.read("{\"commitInfo\":{\"inCommitTimestamp\":77}}")
                                .unwrap(),
                        add("c"))
                .text(table.file(0, ".json"), "{");
        assertThat(table.log().history().findFirst().orElseThrow().getTimestamp())
                .isEqualTo(Instant.ofEpochMilli(77));
    }

    @Test
    void aRecreatedTableFailsByName() throws IOException {
        table.commit(add("c")).commit(add("d"));
        Follower behind = from(0).maxVersions(1);
        Follower caughtUp = from(0);
        behind.next();
        caughtUp.next();
        FollowOffset snapshot = FollowOffset.startOf(table.log().snapshot());

        Logs.delete(root);
        new LogBuilder(root)
                .commit(LogBuilder.PROTOCOL, METADATA.withId("table-2"), add("a"), add("b"))
                .commit(add("x"));
        for (Follower follower : List.of(behind, behind, caughtUp, Follower.of(table.log(), snapshot))) {
            assertThatThrownBy(follower::next)
                    .isInstanceOf(TableRecreatedException.class)
                    .hasMessageContaining("table-2");
        }
    }

    @Test
    void aCommitMayChangeTheId() {
        table.commit(METADATA.withId("replaced"), add("c"), add("d"));
        FollowOffset offset = from(1).maxFiles(1).next().getNextOffset();
        assertThat(drain(Follower.of(table.log(), offset))).containsExactly("+d");
    }

    @Test
    void anUnknownReaderFeatureFailsAfterTheChangesBeforeIt() {
        table.commit(LogBuilder.protocol("fromTheFuture"), add("c"));
        Follower follower = from(0);
        assertThat(text(follower.next())).isEqualTo("+a +b");
        assertThatThrownBy(follower::next)
                .isInstanceOf(UnsupportedTableException.class)
                .hasMessageContaining("fromTheFuture");
    }

    @Test
    void aCleanUpExpiresAnOffsetButAGapIsDamage() throws IOException {
        Follower follower = from(0);
        follower.next();
        table.commit(add("c")).commit(add("d")).checkpoint(2, List.of()).deleteCommits(1);
        assertThatThrownBy(follower::next)
                .isInstanceOf(CorruptLogException.class)
                .hasMessageContaining("commit 1");
        table.deleteCommits(0);
        assertThatThrownBy(follower::next)
                .isInstanceOf(OffsetExpiredException.class)
                .hasMessageContaining("version 1");
    }

    @Test
    void aCommitIsReadOnceAndAFailureOfTheStoreLosesNothing() {
        table.commit(LogBuilder.adds("many", 100)).commit(add("last"));
        WatchedFileSystem.Watch watch = WatchedFileSystem.watch(root);
        Follower follower =
                Follower.of(watch.log(), FollowOffset.atVersion(table.log(), 1)).maxFiles(7);
        watch.unreadable = name -> name.endsWith("2.json");
        assertThat(Stream.generate(follower::next)
                        .limit(15)
                        .mapToInt(batch -> batch.getChanges().size())
                        .sum())
                .isEqualTo(100);
        assertThat(watch.opened).filteredOn(name -> name.endsWith("1.json")).hasSize(1);
        assertThatThrownBy(follower::next).isInstanceOf(StorageException.class);

        watch.unreadable = name -> false;
        assertThat(drain(follower)).containsExactly("+last");
        watch.reset();
        assertThat(follower.next().isEmpty()).isTrue();
        assertThat(watch.listings).hasValue(1);
        assertThat(watch.opened).isEmpty();
        assertThat(watch.openFiles).hasValue(0);
    }
}
