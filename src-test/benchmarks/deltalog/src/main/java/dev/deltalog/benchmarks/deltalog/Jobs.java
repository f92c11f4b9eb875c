package dev.deltalog.benchmarks.deltalog;

import dev.deltalog.benchmarks.ConcurrentReads;
import dev.deltalog.benchmarks.Digest;
import dev.deltalog.benchmarks.Library;
import dev.deltalog.benchmarks.Predicates;
import dev.deltalog.benchmarks.Run;
import dev.deltalog.benchmarks.Trial;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.FileStatistics;
import dev.deltalog.runtime.Scan;
import dev.deltalog.runtime.ScanPage;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.follow.ChangeBatch;
import dev.deltalog.runtime.follow.FollowOffset;
import dev.deltalog.runtime.follow.Follower;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.jspecify.annotations.Nullable;

/** The jobs through the public API. */
public final class Jobs implements Library {
    private @Nullable Configuration settings;

    public static void main(String[] arguments) throws IOException {
        Trial.run(new Jobs(), arguments);
    }

    @Override
    public Work prepare(String operation, Run run) throws IOException {
        Path table = run.table();
        Digest files = run.files();
        return switch (operation) {
            case "read", "filter", "checkpoint" -> Library.super.prepare(operation, run);
            case "one-partition" -> prepareFilter(run, Predicates.ONE_PARTITION);
            case "plain-ors" -> prepareFilter(run, Predicates.plainOrs());
            case "paired-ors" -> prepareFilter(run, Predicates.pairedOrs());
            case "pages" -> () -> readPages(table, 1000, false, files);
            case "pages-afresh" -> () -> readPages(table, 10_000, true, files);
            case "shared-reads" -> ConcurrentReads.prepare(run, true, this::prepareRead);
            case "separate-reads" -> ConcurrentReads.prepare(run, false, this::prepareRead);
            case "refused-read" -> () -> expectRefusal(table, files);
            case "slow-read" -> () -> run.storageCalls(readSlowly(table, Run.DELAY_MILLIS, files));
            case "follow-commits" -> () -> follow(table, false, files);
            case "follow-snapshot" -> () -> follow(table, true, files);
            case "statistics" -> prepareStatistics(table)::run;
            case "next-checkpoint" -> prepareNextCheckpoint(run.copy());
            case "update" -> prepareUpdate(run.copy())::run;
            case "append" -> prepareAppend(run.copy())::run;
            case "replace" -> prepareReplace(run.copy(), "true");
            case "replace-partition" -> prepareReplace(run.copy(), Predicates.ONE_PARTITION);
            case "remove-ten" -> prepareRemove(run.copy(), 10)::run;
            case "race" -> prepareRace(run.copy());
            case "read-by-path" ->
                () -> list(DeltaLog.forTable(table.toString()).snapshot().files(), files);
            case "poll" -> preparePoll(snapshot(table));
            case "append-next" -> prepareNextAppend(run);
            default -> {
                Optional<Work> onLog = new LogJobs(configuration(), run).prepare(operation);
                yield onLog.isPresent() ? onLog.get() : new MaintenanceJobs(configuration()).prepare(operation, run);
            }
        };
    }

    @Override
    public void read(Path table, Digest files) {
        list(snapshot(table).files(), files);
    }

    @Override
    public void filter(Path table, long limit, Digest files) {
        filter(table, "id < " + limit, files);
    }

    private Work prepareFilter(Run run, String predicate) {
        return () -> filter(run.table(), predicate, run.files());
    }

    /** The refusal must name the file and the line. */
    private void expectRefusal(Path table, Digest files) {
        try {
            read(table, files);
        } catch (RuntimeException refusal) {
            if (String.valueOf(refusal.getMessage()).matches("(?s).*0\\.json.*line [0-9]+.*")) {
                return;
            }
            throw refusal;
        }
        throw new IllegalStateException("The read was not refused");
    }

    private Work prepareNextCheckpoint(Path table) {
        for (int i = 0; i < 10; i++) {
            append(snapshot(table));
        }
        return () -> checkpoint(table);
    }

    private void filter(Path table, String predicate, Digest files) {
        list(snapshot(table).scan().filter(Expressions.parse(predicate)).files(), files);
    }

    private Consumer<Digest> prepareRead(Path table) {
        Snapshot snapshot = snapshot(table);
        return files -> list(snapshot.files(), files);
    }

    /** Picks files from as many partitions. The result opens the table, and removes them without a scan. */
    private Runnable prepareRemove(Path table, int count) {
        String days = IntStream.range(0, count)
                .mapToObj(i -> "'" + LocalDate.ofYearDay(2025, 1 + i * 365 / count) + "'")
                .collect(Collectors.joining(", "));
        Map<StringMap, AddFile> chosen = new HashMap<>();
        try (Stream<AddFile> files = snapshot(table)
                .scan()
                .filter(Expressions.parse("day IN (" + days + ")"))
                .withoutStats()
                .files()) {
            files.forEach(file -> chosen.put(file.getPartitionValues(), file));
        }
        return () -> {
            Snapshot before = snapshot(table);
            Transaction transaction = before.newTransaction().withoutCheckpoint();
            chosen.values().forEach(file -> transaction.remove(file.remove(System.currentTimeMillis())));
            expect(before.getVersion() + 1, transaction.commit("DELETE").getVersion());
        };
    }

    private Runnable prepareStatistics(Path table) {
        Metadata metadata = snapshot(table).getMetadata();
        List<String> columns = metadata.schema().fieldNames().stream()
                .filter(name -> !metadata.getPartitionColumns().contains(name))
                .toList();
        Runnable write = () -> {
            FileStatistics.Builder statistics = FileStatistics.builder(metadata).numRecords(10);
            columns.forEach(column -> statistics.min(column, 1L).max(column, 2L).nullCount(column, 0));
            if (!statistics.build().toJson().contains(columns.get(columns.size() - 1))) {
                throw new IllegalStateException("The statistics lack the last column");
            }
        };
        // Loading the classes allocates more than a narrow table does.
        write.run();
        return write;
    }

    /** If {@code afresh}, only the token goes from one page to the next. */
    private void readPages(Path table, int size, boolean afresh, Digest files) {
        Scan scan = snapshot(table).scan();
        ScanPage page = scan.page(size);
        list(page.getFiles().stream(), files);
        while (page.getNextToken().isPresent()) {
            page = (afresh ? snapshot(table).scan() : scan)
                    .page(page.getNextToken().get(), size);
            list(page.getFiles().stream(), files);
        }
    }

    @Override
    public void checkpoint(Path table) {
        snapshot(table).checkpoint();
    }

    private long readSlowly(Path table, long delayMillis, Digest files) throws IOException {
        String location = SlowFileSystem.SCHEME + "://" + table;
        configuration().setClass("fs." + SlowFileSystem.SCHEME + ".impl", SlowFileSystem.class, FileSystem.class);
        SlowFileSystem.reset(delayMillis);
        list(DeltaLog.forTable(configuration(), location).snapshot().files(), files);
        return SlowFileSystem.calls();
    }

    /** Has another writer commit. The result catches up with that commit. */
    private Runnable prepareUpdate(Path table) {
        Snapshot before = snapshot(table);
        long committed = append(snapshot(table));
        return () -> expect(committed, before.update().getVersion());
    }

    private static Work preparePoll(Snapshot newest) {
        return () -> expect(newest.getVersion(), newest.update().getVersion());
    }

    /** A long log is too slow to copy for each run, so this appends in place and takes the commit back. */
    private Work prepareNextAppend(Run run) {
        Snapshot before = snapshot(run.table());
        run.undoCommit(before.getVersion() + 1);
        return () -> expect(before.getVersion() + 1, append(before));
    }

    private Runnable prepareAppend(Path table) {
        Snapshot before = snapshot(table);
        return () -> expect(before.getVersion() + 1, append(before));
    }

    private Work prepareReplace(Path table, String predicate) {
        return () -> {
            Snapshot before = snapshot(table);
            Transaction transaction = before.newTransaction()
                    .replaceWhere(Expressions.parse(predicate))
                    .withoutCheckpoint();
            expect(before.getVersion() + 1, transaction.commit("DELETE").getVersion());
        };
    }

    /** Appends one file to version 0, and so must get past the later commits. */
    private Work prepareRace(Path table) {
        return () -> {
            DeltaLog log = DeltaLog.forTable(configuration(), table.toString());
            expect(log.snapshot().getVersion() + 1, append(log.snapshotAt(0)));
        };
    }

    private void follow(Path table, boolean fromSnapshot, Digest files) {
        DeltaLog log = DeltaLog.forTable(configuration(), table.toString());
        FollowOffset start = fromSnapshot ? FollowOffset.startOf(log.snapshot()) : FollowOffset.atVersion(log, 0);
        try (Follower follower = Follower.of(log, start)) {
            for (ChangeBatch batch = follower.next(); !batch.isEmpty(); batch = follower.next()) {
                list(batch.getChanges().stream().flatMap(change -> change.getAdded().stream()), files);
            }
        }
    }

    static long append(Snapshot snapshot) {
        AddFile file = AddFile.builder()
                .path("day=2025-01-01/appended-" + snapshot.getVersion() + ".parquet")
                .partitionValues(StringMap.of("day", "2025-01-01"))
                .size(1)
                .modificationTime(1)
                .dataChange(true)
                .build();
        return snapshot.newTransaction()
                .withoutCheckpoint()
                .add(file)
                .commit("WRITE")
                .getVersion();
    }

    private static void expect(long version, long actual) {
        if (actual != version) {
            throw new IllegalStateException("Expected version " + version + ", but got " + actual);
        }
    }

    /** One job does without it. */
    private Configuration configuration() {
        if (settings == null) {
            settings = new Configuration();
        }
        return settings;
    }

    private Snapshot snapshot(Path table) {
        return DeltaLog.forTable(configuration(), table.toString()).snapshot();
    }

    private static void list(Stream<AddFile> live, Digest files) {
        try (live) {
            live.forEach(file -> files.add(
                    file.getPath(),
                    file.getSize(),
                    file.getPartitionValues(),
                    file.getStats().orElseThrow()));
        }
    }
}
