package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.Secrets;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.IsolationLevel;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.internal.footer.HivePartitions;
import dev.deltalog.runtime.internal.io.TreeEntry;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.report.JobRun;
import dev.deltalog.runtime.internal.table.DeltaLogImpl;
import dev.deltalog.runtime.internal.table.SnapshotImpl;
import dev.deltalog.runtime.internal.table.TransactionImpl;
import dev.deltalog.runtime.internal.txn.PendingTransaction;
import dev.deltalog.runtime.internal.txn.PreparedCommit;
import dev.deltalog.runtime.internal.txn.Purpose;
import dev.deltalog.runtime.internal.upkeep.PlannedJob;
import dev.deltalog.runtime.maintenance.Convert;
import dev.deltalog.runtime.maintenance.FileSummary;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes and applies the plan of {@link Convert}. */
public final class ConvertImpl extends Convert {
    private static final String OPERATION = "CONVERT";

    private final PlannedJob job;
    private final TableContext table;

    private final Protocol protocol;

    private final Metadata metadata;

    private final List<TreeEntry> listed;

    private final FileSummary files;

    private final FileSummary emptyFiles;

    private final Map<String, FileSummary> filesWithoutBounds;

    private final List<String> warnings;

    /** Null if there is a table already. */
    private final @Nullable Transaction transaction;

    private ConvertImpl(Snapshot existing) {
        this.table = SnapshotImpl.stateOf(existing).table();
        this.job = new PlannedJob(table, OPERATION);
        this.protocol = existing.getProtocol();
        this.metadata = existing.getMetadata();
        this.listed = List.of();
        this.files = new FileTally().summary();
        this.emptyFiles = files;
        this.filesWithoutBounds = Map.of();
        this.warnings = List.of();
        this.transaction = null;
    }

    private ConvertImpl(DeltaLog log, StructType partitionSchema, Map<String, String> properties, JobRun run) {
        this.table = DeltaLogImpl.tableOf(log);
        this.job = new PlannedJob(table, OPERATION);
        this.listed = ParquetDirectory.list(table, run);
        List<TreeEntry> data = listed.stream()
                .filter(file -> !ParquetDirectory.isPlaceholder(file))
                .toList();
        if (data.isEmpty()) {
            throw new DeltaLogException("Cannot convert " + table.root() + ": there are no data files");
        }
        if (partitionSchema.getFields().isEmpty()) {
            checkUnpartitioned(table, data);
        }
        ConvertedFiles converted = ConvertedFiles.read(log, data, partitionSchema, properties, run);
        listed.stream()
                .filter(ParquetDirectory::isPlaceholder)
                .forEach(file -> converted.empty.add(file.path(), file.size()));
        this.transaction = converted.transaction;
        this.files = converted.added.summary();
        this.filesWithoutBounds = converted.withoutBounds.summaries();
        this.emptyFiles = converted.empty.summary();
        PreparedCommit prepared = prepare(converted.transaction, partitionSchema, data.size());
        this.protocol = prepared.protocol();
        this.metadata = prepared.metadata();
        this.warnings = Stream.concat(converted.hazard.stream(), prepared.warnings().stream())
                .toList();
        run.count(files.getCount(), files.getSizeInBytes());
    }

    public static Convert plan(DeltaLog log, StructType partitionSchema, Map<String, String> properties) {
        return JobRun.planning(
                DeltaLogImpl.tableOf(log).reporter(),
                OPERATION,
                run -> log.exists()
                        ? new ConvertImpl(log.snapshot())
                        : new ConvertImpl(log, partitionSchema, properties, run));
    }

    @Override
    public boolean isAlreadyTable() {
        return transaction == null;
    }

    @Override
    public FileSummary getFiles() {
        return files;
    }

    @Override
    public FileSummary getEmptyFiles() {
        return emptyFiles;
    }

    @Override
    public Map<String, FileSummary> getFilesWithoutBounds() {
        return filesWithoutBounds;
    }

    @Override
    public Metadata getMetadata() {
        return metadata;
    }

    @Override
    public Protocol getProtocol() {
        return protocol;
    }

    @Override
    public List<String> getWarnings() {
        return warnings;
    }

    @Override
    public Optional<CommitResult> apply() {
        return job.applyOnce(run -> Optional.ofNullable(transaction).map(planned -> {
            checkUnchanged(ParquetDirectory.list(table, run));
            run.step("committing", Optional.empty());
            CommitResult result = planned.commit(OPERATION);
            run.count(files.getCount(), files.getSizeInBytes());
            return result;
        }));
    }

    /** The refusal quotes its suggestion for a shell and for Java, since anyone may have named the directories. */
    private static void checkUnpartitioned(TableContext table, List<TreeEntry> files) {
        StructType named = HivePartitions.suggest(
                files.stream().map(TreeEntry::parent).distinct().toList());
        if (!named.getFields().isEmpty()) {
            String columns = named.toSqlColumns();
            throw new DeltaLogException("Cannot convert " + table.root()
                    + ": its directories name the partition columns "
                    + named.fieldNames() + ", but none were given. These types fit their values: --partition-by '"
                    + columns.replace("'", "'\\''") + "' or, in Java, StructType.fromSql(" + JsonValue.of(columns)
                    + ")");
        }
    }

    private static PreparedCommit prepare(Transaction transaction, StructType partitionSchema, int count) {
        List<JsonValue> partitionNames =
                partitionSchema.fieldNames().stream().map(JsonValue::of).toList();
        transaction
                .vouchForFiles()
                .isolationLevel(IsolationLevel.SERIALIZABLE)
                // Readers of the feed take whole new files as inserts.
                .rowDutiesMet(Feature.CHANGE_DATA_FEED.wireName())
                .parameter("numFiles", Integer.toString(count))
                .parameter("partitionedBy", JsonValue.of(partitionNames).toString())
                .parameter("collectStats", "true")
                .parameter("sourceFormat", "parquet")
                .metric("numConvertedFiles", count);
        PendingTransaction pending = TransactionImpl.pendingOf(transaction);
        pending.setPurpose(new Purpose.Conversion());
        pending.reads().scanned(null);
        return pending.prepare(OPERATION);
    }

    /** A file that came late would be left out of the table, and later be deleted by a vacuum. */
    private void checkUnchanged(List<TreeEntry> now) {
        if (!now.equals(listed)) {
            Set<TreeEntry> before = new HashSet<>(listed);
            Set<TreeEntry> after = new HashSet<>(now);
            TreeEntry changed = Stream.concat(now.stream(), listed.stream())
                    .filter(file -> before.contains(file) != after.contains(file))
                    .findFirst()
                    .orElseThrow();
            throw new DeltaLogException("Cannot convert " + table.root() + ": " + changed.path()
                    + " was written or deleted after the plan was made. Stop the directory's writers, and plan again");
        }
    }

    @Override
    public String toString() {
        return Secrets.hidePasswords("conversion of " + files.getCount() + " files at " + table.root());
    }
}
