package dev.deltalog.runtime.maintenance;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.ConcurrentCommitException;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.Plan;
import dev.deltalog.runtime.internal.jobs.maintenance.ConvertImpl;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A plan to make a table of a Hive-style directory of Parquet files, where they lie. The table's schema is the union of their
 * footers', and no row is read. Making the plan changes nothing.
 */
public abstract class Convert implements Plan<Optional<CommitResult>> {
    /** Only the library implements this class. */
    protected Convert() {}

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
        return ConvertImpl.plan(log, partitionSchema, properties);
    }

    /** Whether the directory is a Delta table already. It is then left alone, and the plan has no files. */
    public abstract boolean isAlreadyTable();

    /** The files that the table will hold. */
    public abstract FileSummary getFiles();

    /** The files that are not added: empty ones, folder markers, and Parquet files without rows, which count for the schema. */
    public abstract FileSummary getEmptyFiles();

    /** The files that get no minimum or maximum, by the reason. No filter on a data column skips them. */
    public abstract Map<String, FileSummary> getFilesWithoutBounds();

    /** The table's metadata. */
    public abstract Metadata getMetadata();

    /** The table's protocol. */
    public abstract Protocol getProtocol();

    /** The first file that some readers will fail on, if there is one, and what {@link CommitResult#getWarnings} will say. */
    @Override
    public abstract List<String> getWarnings();

    /**
     * Commits version 0, and writes a checkpoint.
     *
     * @return empty if the directory was a table already
     * @throws ConcurrentCommitException if a table was created there since the plan was made
     * @throws DeltaLogException if a file was written or deleted since then
     */
    @Override
    public abstract Optional<CommitResult> apply();
}
