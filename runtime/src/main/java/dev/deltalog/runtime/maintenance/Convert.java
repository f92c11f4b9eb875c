package dev.deltalog.runtime.maintenance;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.Secrets;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.ConcurrentCommitException;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.IsolationLevel;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.internal.footer.HivePartitions;
import dev.deltalog.runtime.internal.io.TreeEntry;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.txn.PendingTransaction;
import dev.deltalog.runtime.internal.txn.PreparedCommit;
import dev.deltalog.runtime.jobs.internal.Insides;
import dev.deltalog.runtime.jobs.internal.JobRun;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A plan to make a table of a Hive-style directory of Parquet files, where they lie. The table's schema is the union of their
 * footers', and no row is read. Making the plan changes nothing.
 */
public final class Convert {
    private static final String OPERATION = "CONVERT";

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

    private Convert(Snapshot existing) {
        this.table = Insides.of(existing).table();
        this.protocol = existing.getProtocol();
        this.metadata = existing.getMetadata();
        this.listed = List.of();
        this.files = new FileTally().summary();
        this.emptyFiles = files;
        this.filesWithoutBounds = Map.of();
        this.warnings = List.of();
        this.transaction = null;
    }

    private Convert(DeltaLog log, StructType partitionSchema, Map<String, String> properties, JobRun run) {
        this.table = Insides.of(log);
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

    /**
     * Lists the directory, and reads its files' footers in parallel. Names that start with {@code _} or {@code .} are skipped.
     *
     * @param log the directory
     * @param partitionSchema the columns that its directories name, outermost first, or {@code StructType.of()}. If
     *     it is empty and they name some, the failure suggests their types
     * @throws DeltaLogException if there is no file, or one is not Parquet, lies in other partition directories, or has a type that
     *     Delta lacks or that differs from another file's
     * @throws InvalidCommitException if the table would break a rule, or the directory lies inside another table
     */
    public static Convert plan(DeltaLog log, StructType partitionSchema) {
        return plan(log, partitionSchema, Map.of());
    }

    /**
     * The same, with table properties. The protocol is as high as they need. Column mapping is on if they ask for it, or if a name
     * such as {@code Order ID} needs it. The physical names are then those in the files.
     */
    public static Convert plan(DeltaLog log, StructType partitionSchema, Map<String, String> properties) {
        return JobRun.planning(
                Insides.of(log),
                OPERATION,
                run -> log.exists() ? new Convert(log.snapshot()) : new Convert(log, partitionSchema, properties, run));
    }

    /** Whether the directory is a Delta table already. It is then left alone, and the plan has no files. */
    public boolean isAlreadyTable() {
        return transaction == null;
    }

    /** The files that the table will hold. */
    public FileSummary getFiles() {
        return files;
    }

    /** The files that are not added: empty ones, folder markers, and Parquet files without rows, which count for the schema. */
    public FileSummary getEmptyFiles() {
        return emptyFiles;
    }

    /** The files that get no minimum or maximum, by the reason. No filter on a data column skips them. */
    public Map<String, FileSummary> getFilesWithoutBounds() {
        return filesWithoutBounds;
    }

    /** The table's metadata. */
    public Metadata getMetadata() {
        return metadata;
    }

    /** The table's protocol. */
    public Protocol getProtocol() {
        return protocol;
    }

    /** The first file that some readers will fail on, if there is one, and what {@link CommitResult#getWarnings} will say. */
    public List<String> getWarnings() {
        return warnings;
    }

    /**
     * Commits version 0, and writes a checkpoint. A plan is applied once.
     *
     * @return empty if the directory was a table already
     * @throws ConcurrentCommitException if a table was created there since the plan was made
     * @throws DeltaLogException if a file was written or deleted since then
     */
    public synchronized Optional<CommitResult> apply() {
        return Optional.ofNullable(transaction)
                .map(planned -> JobRun.applying(table, OPERATION, run -> {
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
        PendingTransaction pending = Insides.of(transaction);
        pending.demandCheckpoint();
        pending.adoptsDirectory = true;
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
