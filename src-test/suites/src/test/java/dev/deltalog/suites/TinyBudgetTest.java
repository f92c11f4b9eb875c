package dev.deltalog.suites;

import static dev.deltalog.runtime.internal.io.concurrent.HeapShare.FILE_ACTIONS;
import static dev.deltalog.runtime.internal.io.concurrent.HeapShare.FILE_KEYS;
import static dev.deltalog.runtime.internal.io.concurrent.HeapShare.HELD_COMMIT;
import static dev.deltalog.runtime.internal.io.concurrent.HeapShare.PACKED_PATHS;
import static dev.deltalog.runtime.internal.io.concurrent.HeapShare.SORTED_ROWS;
import static dev.deltalog.runtime.internal.io.concurrent.HeapShare.WHOLE_COMMIT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.Action;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.LogProblem;
import dev.deltalog.runtime.LogVerification;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.follow.ChangeBatch;
import dev.deltalog.runtime.follow.FileChange;
import dev.deltalog.runtime.follow.FollowOffset;
import dev.deltalog.runtime.follow.Follower;
import dev.deltalog.runtime.follow.TableDiff;
import dev.deltalog.runtime.internal.io.concurrent.HeapShare;
import dev.deltalog.runtime.internal.io.concurrent.MemoryBudget;
import dev.deltalog.runtime.internal.table.DeltaLogImpl;
import dev.deltalog.runtime.maintenance.Clone;
import dev.deltalog.runtime.maintenance.Repair;
import dev.deltalog.runtime.maintenance.Restore;
import dev.deltalog.runtime.maintenance.Vacuum;
import dev.deltalog.runtime.maintenance.VacuumOptions;
import dev.deltalog.suites.support.LogBuilder;
import dev.deltalog.suites.support.Logs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs each job that promises a small heap as if the heap were tiny. It must overflow its buffers, and still be right. */
class TinyBudgetTest {
    private static final int HEAP_BYTES = 256 << 10;
    private static final int COUNT = 1000;
    private static final List<AddFile> FILES =
            IntStream.range(0, COUNT).mapToObj(TinyBudgetTest::file).toList();

    private final Set<HeapShare> overflowed = ConcurrentHashMap.newKeySet();

    @TempDir
    Path folder;

    private Path root;
    private DeltaLog log;

    /** Version 0 is empty, and version 1 has the files. The real heap's budget writes both. */
    @BeforeEach
    void createTable() {
        root = folder.resolve("table");
        Metadata metadata = Metadata.builder()
                .id("tiny")
                .schemaString(StructType.of()
                        .add("id", PrimitiveType.LONG)
                        .add("day", PrimitiveType.INTEGER)
                        .toJson())
                .partitionColumns(List.of("day"))
                .build();
        Logs.open(root).createTable(metadata).commit("CREATE TABLE");
        add(Logs.open(root).snapshot(), FILES);
        log = withTinyBudget(root);
    }

    @Test
    void listsCommits() {
        assertThat(files(log.snapshot().files())).isEqualTo(described(FILES));
        assertThat(overflowed).contains(WHOLE_COMMIT, FILE_KEYS);
    }

    @Test
    void sixteenReadersListAndFilterACheckpointThatALargeCommitOverrules() {
        Logs.open(root).snapshot().checkpoint();
        remove(FILES.subList(0, COUNT / 2));
        Snapshot snapshot = log.snapshot();

        List<CompletableFuture<List<String>>> reads = Stream.generate(() ->
                        CompletableFuture.supplyAsync(() -> files(snapshot.files()), task -> new Thread(task).start()))
                .limit(16)
                .toList();

        assertThat(reads)
                .allSatisfy(read -> assertThat(read.join()).isEqualTo(described(FILES.subList(COUNT / 2, COUNT))));
        assertThat(files(snapshot.scan().filter(Expressions.parse("id < 600")).files()))
                .isEqualTo(described(FILES.subList(COUNT / 2, 600)));
        assertThat(overflowed).contains(FILE_KEYS);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void follows(boolean fromSnapshot) {
        FollowOffset start = fromSnapshot ? FollowOffset.startOf(log.snapshot()) : FollowOffset.atVersion(log, 0);
        List<AddFile> added = new ArrayList<>();
        try (Follower follower = Follower.of(log, start)) {
            for (ChangeBatch batch = follower.next(); !batch.isEmpty(); batch = follower.next()) {
                batch.getChanges().forEach(change -> added.add(change.getAdded().orElseThrow()));
            }
        }

        assertThat(added).isEqualTo(FILES);
        assertThat(overflowed).contains(FILE_ACTIONS);
    }

    @Test
    void resumesASnapshotInTheOrderOfTimesAndUtf8() {
        Random random = new Random(1);
        List<String> starts = List.of("a", "a-", "é", "\uFF21", "\uD83D\uDE00");
        List<AddFile> files = IntStream.range(0, COUNT)
                .mapToObj(id -> file(id).withPath(starts.get(random.nextInt(starts.size())) + id)
                        .withModificationTime(COUNT + 1L + random.nextInt(3)))
                .toList();
        add(Logs.open(root).snapshot(), files);
        List<AddFile> expected = files.stream()
                .sorted(Comparator.comparingLong(AddFile::getModificationTime)
                        .thenComparing(file -> file.getPath().getBytes(UTF_8), Arrays::compareUnsigned))
                .toList();

        try (Follower follower = Follower.of(log, new FollowOffset("tiny", 2, COUNT + 7, true))) {
            assertThat(follower.next().getChanges())
                    .map(change -> change.getAdded().orElseThrow())
                    .isEqualTo(expected.subList(7, COUNT));
        }
    }

    /** One repeated path at the end takes the commit through the sort, and must move no other change. */
    @Test
    void aCommitHasOneOrderWithAndWithoutASort() {
        Random random = new Random(1);
        List<Action> lines = FILES.stream()
                .<Action>map(file -> random.nextBoolean()
                        ? file.withDataChange(random.nextBoolean())
                        : file.remove(1, random.nextBoolean()))
                .toList();
        AddFile repeated = file(COUNT).withDataChange(false);
        Path other = folder.resolve("other");
        new LogBuilder(other)
                .create()
                .commit(lines)
                .commit(Stream.concat(lines.stream(), Stream.of(repeated, repeated))
                        .toList());
        DeltaLog followed = withTinyBudget(other);

        try (Follower follower = Follower.of(followed, FollowOffset.atVersion(followed, 1))) {
            List<List<FileAction>> unsorted = follower.next().getChanges().stream()
                    .map(FileChange::actions)
                    .toList();

            assertThat(unsorted).hasSize(COUNT);
            assertThat(follower.next().getChanges()).map(FileChange::actions).isEqualTo(unsorted);
        }
    }

    @Test
    void comparesVersionsUntilTheDiffIsClosed() {
        remove(FILES.subList(0, COUNT / 2));
        TableDiff diff = TableDiff.between(log.snapshotAt(0), log.snapshot());
        Stream<FileChange> begun;
        try (diff) {
            assertThat(files(diff.changes().map(change -> change.getAdded().orElseThrow())))
                    .isEqualTo(described(FILES.subList(COUNT / 2, COUNT)));
            assertThat(diff.getRowChange()).contains(COUNT / 2L);
            begun = diff.changes();
        }

        assertThat(overflowed).contains(FILE_ACTIONS);
        assertThatThrownBy(begun::toList)
                .isInstanceOf(IllegalStateException.class)
                .hasMessage("a result is read after it was closed");
        assertThatThrownBy(diff::changes)
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("closed");
        assertThatThrownBy(diff::getRowChange).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void repairsTheLossOfAllFilesButOne() throws IOException {
        storeDataFiles();
        for (AddFile file : FILES.subList(1, COUNT)) {
            Files.delete(root.resolve(file.getPath()));
        }

        Repair repair = Repair.plan(log);

        assertThat(overflowed).contains(FILE_ACTIONS);
        assertThat(repair.getMissingFiles().getCount()).isEqualTo(COUNT - 1);
        assertThat(repair.getUnresolvedProblems()).isEmpty();
        assertThat(LogVerification.includingData(log).getProblems())
                .map(LogProblem::getMessage)
                .hasSize(COUNT - 1)
                .isSorted();
        assertThat(repair.apply()).isPresent();
        assertThat(stored(root)).isEqualTo(described(FILES.subList(0, 1)));
    }

    @Test
    void verifies() {
        Logs.open(root).snapshot().checkpoint();
        remove(FILES.subList(0, COUNT / 2));
        Logs.open(root).snapshot().checkpoint();

        assertThat(LogVerification.of(log).getProblems()).isEmpty();
        assertThat(overflowed).contains(FILE_KEYS);
    }

    @Test
    void appendsPastALargeCommit() {
        add(log.snapshotAt(0), List.of(file(COUNT)));

        assertThat(stored(root)).hasSize(COUNT + 1).containsAll(described(FILES));
        assertThat(overflowed).contains(HELD_COMMIT);
    }

    @Test
    void replacesEveryFile() {
        log.snapshot()
                .newTransaction()
                .replaceWhere(Expressions.parse("true"))
                .add(file(COUNT))
                .commit("WRITE");

        assertThat(stored(root)).isEqualTo(described(List.of(file(COUNT))));
        assertThat(overflowed).contains(FILE_ACTIONS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"false", "true"})
    void checkpoints(String statsAsStruct) throws IOException {
        Snapshot before = Logs.open(root).snapshot();
        before.newTransaction()
                .updateMetadata(before.getMetadata()
                        .withConfiguration(StringMap.of("delta.checkpoint.writeStatsAsStruct", statsAsStruct)))
                .commit("SET TBLPROPERTIES");

        log.snapshot().checkpoint();

        new LogBuilder(root).deleteCommits(0, 1);
        assertThat(stored(root)).isEqualTo(described(FILES));
        assertThat(overflowed).contains(SORTED_ROWS);
    }

    @Test
    void vacuums() throws IOException {
        storeDataFiles();
        remove(FILES.subList(1, COUNT));
        long removed = Instant.now().minus(Duration.ofDays(10)).toEpochMilli();
        new LogBuilder(root).times(removed - 2000, removed - 1000, removed);

        Vacuum vacuum = Vacuum.plan(log, VacuumOptions.defaults());
        assertThat(vacuum.getFiles().getCount()).isEqualTo(COUNT - 1);
        vacuum.apply();

        assertThat(FILES.stream().filter(file -> Files.exists(root.resolve(file.getPath()))))
                .containsExactly(FILES.get(0));
        assertThat(overflowed).contains(PACKED_PATHS);
    }

    @Test
    void restores() throws IOException {
        storeDataFiles();
        remove(FILES);

        assertThat(Restore.plan(log, 1).apply()).isPresent();

        assertThat(stored(root)).isEqualTo(described(FILES));
        assertThat(overflowed).contains(FILE_ACTIONS);
    }

    @Test
    void clones() throws IOException {
        storeDataFiles();
        Path target = folder.resolve("clone");

        Clone.plan(log.snapshot(), withTinyBudget(target)).apply();

        assertThat(stored(target).stream().map(file -> file.substring(file.indexOf("day="))))
                .containsExactlyElementsOf(described(FILES));
        assertThat(overflowed).contains(FILE_ACTIONS);
    }

    private DeltaLog withTinyBudget(Path table) {
        return new DeltaLogImpl(
                DeltaLogImpl.tableOf(Logs.open(table)).within(new MemoryBudget(HEAP_BYTES, overflowed::add)));
    }

    private static AddFile file(int id) {
        String day = Integer.toString(id % 7);
        return LogBuilder.add("day=" + day + "/part-" + id + "-of-a-table-with-many-files.parquet")
                .withPartitionValues(StringMap.of("day", day))
                .withModificationTime(id + 1L)
                .withStats("{\"numRecords\":1,\"minValues\":{\"id\":" + id + "},\"maxValues\":{\"id\":" + id
                        + "},\"nullCount\":{\"id\":0}}");
    }

    private static void add(Snapshot snapshot, List<AddFile> files) {
        Transaction transaction = snapshot.newTransaction().withoutCheckpoint();
        files.forEach(transaction::add);
        transaction.commit("WRITE");
    }

    /** The tombstones are older than the retention. */
    private void remove(List<AddFile> files) {

        Transaction transaction = Logs.open(root).snapshot().newTransaction().withoutCheckpoint();
        files.forEach(file -> transaction.remove(
                file.remove(Instant.now().minus(Duration.ofDays(10)).toEpochMilli())));
        transaction.commit("DELETE");
    }

    private void storeDataFiles() throws IOException {
        for (AddFile file : FILES) {
            Path path = root.resolve(file.getPath());
            Files.createDirectories(path.getParent());
            Files.setLastModifiedTime(Files.write(path, new byte[(int) file.getSize()]), FileTime.fromMillis(1000));
        }
    }

    /** What a reader with the real heap's budget finds. */
    private static List<String> stored(Path table) {
        return files(Logs.open(table).snapshot().files());
    }

    private static List<String> files(Stream<AddFile> files) {
        try (files) {
            return described(files.toList());
        }
    }

    private static List<String> described(List<AddFile> files) {
        return files.stream()
                .map(file -> file.getPath() + file.getPartitionValues() + file.getStats())
                .sorted()
                .toList();
    }
}
