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
 *
 * <p>Directories with {@code =} count whatever they start with. Every file must be Parquet, whatever its extension. Beside
 * {@code _spark_metadata}, only the files listed there count. A link to a directory, a geospatial column, and a Delta or Hudi
 * table above or below are refused.
 *
 * <p>Each path has exactly the given {@code name=value} directories, in order. {@code %XX} is decoded once, as UTF-8. {@code k=}
 * and {@code __HIVE_DEFAULT_PARTITION__} are null, and a date may be spelled as its midnight. A file's own copy of a partition
 * column may have any type, but its bounds must hold the value.
 *
 * <p>The schema has the footers' fields in the order of the paths, all nullable, and then the partition columns. Only
 * {@code byte}, {@code short} and {@code integer} merge into the widest, and {@code void} into any type. A Spark schema in a
 * footer adds comments, collations and the types that Parquet lacks.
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
