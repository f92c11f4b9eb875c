package dev.deltalog.benchmarks.deltalog;

import dev.deltalog.benchmarks.Operations.Work;
import dev.deltalog.benchmarks.Run;
import dev.deltalog.model.ActionJson;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.SetTransaction;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.Commit;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Drift;
import dev.deltalog.runtime.FileStatistics;
import dev.deltalog.runtime.LogVerification;
import dev.deltalog.runtime.PartitionSummary;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.follow.TableDiff;
import dev.deltalog.runtime.maintenance.Health;
import dev.deltalog.runtime.maintenance.Maintenance;
import dev.deltalog.runtime.maintenance.Repair;
import dev.deltalog.runtime.maintenance.Revert;
import dev.deltalog.runtime.maintenance.RewritePlanner;
import dev.deltalog.runtime.maintenance.StorageUse;
import dev.deltalog.runtime.maintenance.Tables;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** The public jobs that have no peer, and leave the table as it is. Each opens it afresh, and answers with one figure. */
record LogJobs(Configuration configuration, Run run) {
    private static final int LOOK_UPS = 2000;
    private static final int COLUMNS = 1000;
    private static final int TENFOLD = 10;

    private interface Figure {
        Object find() throws IOException;
    }

    Optional<Work> prepare(String operation) throws IOException {
        Figure figure = switch (operation) {
            case "diff" -> this::diff;
            case "bounds" -> this::sumOfBounds;
            case "bins" -> () -> RewritePlanner.of(snapshot()).bins().size();
            case "write-json" ->
                () -> sum(snapshot().files(), file -> ActionJson.write(file).length());
            case "history" ->
                () -> sum(
                        log().history(),
                        commit -> commit.getCommitInfo()
                                .orElseThrow()
                                .getTimestamp()
                                .orElseThrow());
            case "verify" -> () -> LogVerification.of(log()).getProblems().size();
            case "verify-data" ->
                () -> LogVerification.includingData(log()).getProblems().size();
            case "repair" -> () -> Repair.plan(log()).getMissingFiles().getCount();
            case "domains" -> prepareLookUps(LOOK_UPS);
            case "more-domains" -> prepareLookUps(TENFOLD * LOOK_UPS);
            case "mapping" -> prepareMapping(COLUMNS);
            case "more-mapping" -> prepareMapping(TENFOLD * COLUMNS);
            case "open" -> () -> snapshot().getVersion();
            case "old-version" ->
                () -> sum(log().snapshotAt(snapshot().getVersion() - 1).files(), AddFile::getSize);
            case "version-at" -> () -> log().versionAtOrBefore(Instant.now());
            case "count" -> () -> snapshot().scan().count().isExact();
            case "extremes" ->
                () -> snapshot().scan().aggregate("id", "customer").max("id").isExact();
            case "partitions" -> () -> sum(snapshot().scan().partitions(), PartitionSummary::getFiles);
            case "splits" ->
                () -> sum(
                        snapshot().scan().splits().stream().flatMap(split -> split.files(configuration)),
                        AddFile::getSize);
            case "tombstones" -> () -> sum(snapshot().tombstones(), unused -> 1);
            case "changes" -> () -> sum(log().changes(0).flatMap(Commit::lines), unused -> 1);
            case "health" -> () -> Health.of(snapshot()).getAdvice().size();
            case "drift" -> () -> Drift.find(log()).size();
            case "storage" -> () -> StorageUse.of(log()).getLive().getCount();
            case "plan-cleanup" -> () -> log().planCleanup().getFiles().size();
            case "plan-compaction" ->
                () -> log().dryRunCompaction(0, snapshot().getVersion())
                        .getPath()
                        .getName();
            case "plan-revert" ->
                () -> Revert.plan(log(), snapshot().getVersion())
                        .getRemovedFiles()
                        .getCount();
            case "plan-maintenance" ->
                () -> Maintenance.plan(log()).preview().getWarnings().size();
            case "tables" ->
                () -> Tables.below(configuration, run.table().toString())
                        .getLogs()
                        .size();
            default -> null;
        };
        return Optional.ofNullable(figure).map(found -> () -> run.answer(found.find()));
    }

    private long diff() {
        DeltaLog log = log();
        try (TableDiff diff = TableDiff.between(log.snapshotAt(0), log.snapshot())) {
            return sum(diff.changes(), unused -> 1);
        }
    }

    private long sumOfBounds() {
        Snapshot snapshot = snapshot();
        return sum(snapshot.files(), file ->
                (Long) FileStatistics.of(snapshot, file).orElseThrow().max("id").orElseThrow());
    }

    /** Makes a table with so many domains and applications. The result looks each of them up. */
    private Figure prepareLookUps(int count) throws IOException {
        DeltaLog log = DeltaLog.forTable(run.emptyFolder());
        Transaction create = log.createTable(StructType.fromSql("id BIGINT"));
        for (int i = 0; i < count; i++) {
            create.setDomainMetadata("name" + i, "{}")
                    .apply(SetTransaction.builder().appId("name" + i).version(i).build());
        }
        create.commit("CREATE TABLE");
        return () -> {
            Snapshot snapshot = log.snapshot();
            Transaction reader = snapshot.newTransaction();
            return IntStream.range(0, count)
                    .filter(i -> snapshot.getDomainMetadata().containsKey("name" + i)
                            && reader.readAppVersion("name" + i).isPresent())
                    .count();
        };
    }

    /** Makes a table with so many columns. The result turns column mapping on, and renames a column. */
    private Figure prepareMapping(int count) throws IOException {
        DeltaLog log = DeltaLog.forTable(run.emptyFolder());
        log.createTable(StructType.of(IntStream.range(0, count)
                        .mapToObj(i -> StructField.of("column" + i, PrimitiveType.LONG))
                        .toList()))
                .commit("CREATE TABLE");
        return () -> log.snapshot()
                .newTransaction()
                .setProperty("delta.columnMapping.mode", "name")
                .upgradeProtocol()
                .commit("SET TBLPROPERTIES")
                .snapshot()
                .newTransaction()
                .renameColumn("column0", "first")
                .commit("RENAME COLUMN")
                .getVersion();
    }

    private static <T> long sum(Stream<T> items, ToLongFunction<T> figure) {
        try (items) {
            return items.mapToLong(figure).sum();
        }
    }

    private Snapshot snapshot() {
        return log().snapshot();
    }

    private DeltaLog log() {
        return DeltaLog.forTable(configuration, run.table().toString());
    }
}
