package dev.deltalog.suites.write;

import static dev.deltalog.runtime.TableFixture.file;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.JsonObject;
import dev.deltalog.runtime.ConcurrentAppendException;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogListener;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.InterceptedLogs;
import dev.deltalog.runtime.Scan;
import dev.deltalog.runtime.ScanPage;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.VersionNotFoundException;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.internal.io.RandomAccessInput;
import dev.deltalog.runtime.reports.CheckpointReport;
import dev.deltalog.runtime.reports.CommitReport;
import dev.deltalog.runtime.reports.Cost;
import dev.deltalog.runtime.reports.MaintenanceReport;
import dev.deltalog.runtime.reports.OperationReport;
import dev.deltalog.runtime.reports.ScanKind;
import dev.deltalog.runtime.reports.ScanReport;
import dev.deltalog.runtime.reports.SnapshotReport;
import dev.deltalog.suites.support.Logs;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportsTest implements DeltaLogListener {
    private final List<OperationReport> heard = new CopyOnWriteArrayList<>();
    private final Map<String, Long> seenByStore = new ConcurrentHashMap<>();
    private final DeltaLogOptions options =
            DeltaLogOptions.defaults().withThreads(4).withListener(this);
    private TableFixture table;
    private DeltaLog log;

    @Override
    public void onReport(OperationReport report) {
        heard.add(report);
    }

    /** Six files in a checkpoint and three in commits. One of each is removed, and one of each has high ids. */
    @BeforeEach
    void create(@TempDir Path root) {
        table = TableFixture.create(root);
        write().add(file("a", 1))
                .add(file("b", 1))
                .add(high("c"))
                .add(file("d", 2))
                .add(file("e", 2))
                .add(file("f", 2))
                .commit("WRITE");
        table.log.snapshot().checkpoint();
        write().add(file("g", 1)).add(file("h", 1)).add(high("i")).commit("WRITE");
        write().remove(file("a", 1).remove()).remove(file("g", 1).remove()).commit("DELETE");
        log = InterceptedLogs.open(root, this::watch, true, options);
    }

    @Test
    void everyWayToScanSaysWhyItLeftFilesOut() {
        Scan scan = filtered(log.snapshot());
        assertThat(last(SnapshotReport.class).getCheckpointVersion()).contains(1L);

        assertThat(scan.files().toList()).hasSize(2);
        assertThat(counts(last(ScanReport.class))).containsExactly(9L, 3L, 2L, 2L, 2L);
        assertThat(last(ScanReport.class).isComplete()).isTrue();

        scan.page(100);
        assertThat(counts(last(ScanReport.class))).containsExactly(9L, 3L, 2L, 2L, 2L);
        ScanPage first = scan.page(1);
        assertThat(last(ScanReport.class).isComplete()).isFalse();
        scan.page(first.getNextToken().orElseThrow(), 1);
        assertThat(last(ScanReport.class).getFilesReturned()).isEqualTo(1);

        log.snapshot().scan().count();
        assertThat(last(ScanReport.class).getKind().is(ScanKind.AGGREGATE)).isTrue();
        assertThat(counts(last(ScanReport.class))).containsExactly(9L, 0L, 0L, 2L, 7L);

        heard.clear();
        scan.splits().forEach(split -> split.files(Logs.CONFIGURATION, this).forEach(file -> {}));
        assertThat(IntStream.range(1, 5)
                        .mapToLong(i -> all(ScanReport.class)
                                .mapToLong(report -> counts(report).get(i))
                                .sum()))
                .containsExactly(3L, 2L, 2L, 2L);

        scan.files().close();
        assertThat(last(ScanReport.class).isComplete()).isFalse();
    }

    @Test
    void theReportsAddUpToWhatTheStoreSaw() {
        DeltaLog later = InterceptedLogs.open(
                table.root, this::watch, true, options.withClock(Clock.offset(Clock.systemUTC(), Duration.ofDays(40))));
        Snapshot snapshot = later.snapshot();
        filtered(snapshot).files().forEach(file -> {});
        snapshot.scan().page(3);
        snapshot.newTransaction().add(file("j", 1)).commit("WRITE");
        later.writeCompaction(2, 3);
        snapshot.update().checkpoint();
        later.planCleanup().apply();

        assertThat(total(Cost::getListCalls)).isEqualTo(saw("list"));
        assertThat(total(Cost::getStatCalls)).isEqualTo(saw("stat") + saw("exists"));
        assertThat(total(Cost::getOpenCalls)).isEqualTo(saw("open") + saw("openRandomAccess"));
        assertThat(total(Cost::getRangeCalls)).isEqualTo(saw("range")).isPositive();
        assertThat(total(Cost::getWriteCalls)).isEqualTo(saw("putIfAbsent") + saw("overwrite"));
        assertThat(total(Cost::getDeleteCalls)).isEqualTo(saw("delete")).isPositive();
        assertThat(total(Cost::getBytesRead)).isEqualTo(saw("bytes"));
        assertThat(last(CheckpointReport.class).getFiles()).isEqualTo(8);
        assertThat(last(CheckpointReport.class).isWritten()).isTrue();
        assertThat(last(MaintenanceReport.class).getFiles()).isEqualTo(saw("delete"));
        assertThat(all(MaintenanceReport.class).map(MaintenanceReport::getOperation))
                .containsExactly("LOG COMPACTION", "LOG CLEANUP", "LOG CLEANUP");
        assertThat(heard)
                .allMatch(
                        report -> JsonObject.parse(report.toJson()).get("cost").isPresent());
    }

    @Test
    void operationsAtOnceKeepTheirOwnCounts() {
        Snapshot snapshot = log.snapshot();
        Runnable work = () -> {
            // Another operation runs on the same thread, in the middle of the scan.
            filtered(snapshot).files().forEach(file -> log.snapshot());
        };
        work.run();
        work.run();
        ScanReport scanAlone = last(ScanReport.class);
        SnapshotReport loadAlone = last(SnapshotReport.class);
        heard.clear();
        seenByStore.clear();

        IntStream.range(0, 8)
                .mapToObj(i -> CompletableFuture.runAsync(work, task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);

        assertThat(all(ScanReport.class)).hasSize(8).allSatisfy(report -> {
            assertThat(counts(report)).isEqualTo(counts(scanAlone));
            assertThat(timeless(report)).isEqualTo(timeless(scanAlone));
        });
        assertThat(all(SnapshotReport.class).map(ReportsTest::timeless))
                .hasSize(16)
                .containsOnly(timeless(loadAlone));
        assertThat(total(Cost::getBytesRead)).isEqualTo(saw("bytes")).isPositive();
    }

    @Test
    void aCommitReportsItsAttemptsAndItsFailure() throws IOException {
        AtomicBoolean raced = new AtomicBoolean();
        InterceptedLogs.Interceptor rival = (call, real) -> {
            if (call.startsWith("putIfAbsent") && !raced.getAndSet(true)) {
                write().add(file("rival", 1)).commit("WRITE");
            }
            return real.proceed();
        };
        Transaction loser = log.snapshot().newTransaction();
        loser.scan().files().forEach(file -> {});
        InterceptedLogs.open(table.root, rival, false, options)
                .snapshot()
                .newTransaction()
                .add(file("j", 1))
                .commit("WRITE");
        assertThat(last(CommitReport.class).getAttempts()).isEqualTo(2);
        assertThat(last(CommitReport.class).getVersion()).contains(5L);

        assertThatThrownBy(() -> loser.add(file("k", 1)).commit("MERGE")).isInstanceOf(ConcurrentAppendException.class);
        CommitReport failed = last(CommitReport.class);
        assertThat(failed.getFailure().orElseThrow().getType()).isEqualTo("ConcurrentAppendException");
        assertThat(failed.getVersion()).isEmpty();
        assertThat(failed.getFilesAdded()).isEqualTo(1);

        log.snapshot().newTransaction().add(file("k", 1)).commit("WRITE");
        assertThat(last(CommitReport.class).getCost().getBytesWritten())
                .isEqualTo(Files.size(logFile(6, "json")) + Files.size(logFile(6, "crc")));

        assertThatThrownBy(() -> log.snapshotAt(99)).isInstanceOf(VersionNotFoundException.class);
        assertThat(last(SnapshotReport.class).getFailure()).isPresent();
    }

    @Test
    void aDamagedFileIsNamedByTheOperationThatFoundIt() throws IOException {
        Files.writeString(logFile(1, "checkpoint.parquet"), "not Parquet");

        assertThat(log.snapshot().files()).hasSize(7);
        assertThat(heard.stream().flatMap(report -> report.getDamagedFiles().stream()))
                .singleElement()
                .matches(file -> file.getPath().endsWith("1.checkpoint.parquet"));
    }

    @Test
    void aFailingListenerHarmsNothing() {
        DeltaLog watched = Logs.open(table.root, options.withListener(new DeltaLogListener() {
            @Override
            public void onReport(OperationReport report) {
                heard.add(report);
                throw new Error("a broken listener");
            }
        }));

        assertThat(watched.snapshot()
                        .newTransaction()
                        .add(file("j", 1))
                        .commit("WRITE")
                        .snapshot()
                        .files())
                .hasSize(8);
        assertThat(heard).hasSize(4);
    }

    private Object watch(String call, InterceptedLogs.Call real) throws IOException {
        seenByStore.merge(call.split(" ", 2)[0], 1L, Long::sum);
        Object result = real.proceed();
        if (result instanceof InputStream in) {
            try (in) {
                return new ByteArrayInputStream(in.readAllBytes()) {
                    @Override
                    public void close() {
                        seenByStore.merge("bytes", (long) pos - mark, Long::sum);
                        mark = pos;
                    }
                };
            }
        }
        return result instanceof RandomAccessInput in ? watchRanges(in) : result;
    }

    private RandomAccessInput watchRanges(RandomAccessInput in) {
        return new RandomAccessInput() {
            @Override
            public void readFully(long position, byte[] buffer, int offset, int length) throws IOException {
                seenByStore.merge("range", 1L, Long::sum);
                seenByStore.merge("bytes", (long) length, Long::sum);
                in.readFully(position, buffer, offset, length);
            }

            @Override
            public void close() throws IOException {
                in.close();
            }
        };
    }

    private long saw(String what) {
        return seenByStore.getOrDefault(what, 0L);
    }

    private long total(ToLongFunction<Cost> count) {
        return heard.stream().map(OperationReport::getCost).mapToLong(count).sum();
    }

    private <R> Stream<R> all(Class<R> kind) {
        return heard.stream().filter(kind::isInstance).map(kind::cast);
    }

    private <R> R last(Class<R> kind) {
        return all(kind).reduce((earlier, later) -> later).orElseThrow();
    }

    private Transaction write() {
        return table.log.snapshot().newTransaction();
    }

    private Path logFile(long version, String suffix) {
        return table.root.resolve("_delta_log/%020d.%s".formatted(version, suffix));
    }

    private static Cost timeless(OperationReport report) {
        return report.getCost().withDurationNanos(0).withStoreNanos(0);
    }

    private static Scan filtered(Snapshot snapshot) {
        return snapshot.scan().filter(Expressions.parse("p = 1 AND id < 50"));
    }

    private static AddFile high(String path) {
        return file(path, 1).withStats("{\"numRecords\":10,\"minValues\":{\"id\":90},\"maxValues\":{\"id\":99}}");
    }

    private static List<Long> counts(ScanReport report) {
        return List.of(
                report.getFilesSeen(),
                report.getFilesSkippedByPartition(),
                report.getFilesSkippedByStatistics(),
                report.getFilesSuperseded(),
                report.getFilesReturned());
    }
}
