package dev.deltalog.runtime.datafiles;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.PartitionValues;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.internal.jobs.maintenance.DataFilesImpl;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/**
 * Turns Parquet files into adds for one table, from their footers alone. An add has the escaped path, the size, the time, the
 * partition values, and those statistics that the footer proves: only the row count, unless its writer is one that we trust. {@code Register} says which files got no bounds, and why. A {@code NOT NULL} column is read if no trusted statistic counts its nulls.
 * A file that readers of the table would misread is refused with a
 * {@link DeltaLogException} that names the file and the column. Nothing is committed. An instance is immutable, so keep one for
 * all the files of a table.
 *
 * <p>A relative path is under the table's root. No path is escaped: give it as a listing shows it.
 *
 * <p>A file outside the table is logged by its absolute path, which the pyarrow reader of delta-rs cannot open. Column names are
 * matched ignoring case. A file is refused if it has:
 *
 * <ul>
 *   <li>a column that the table lacks, except materialized row ids, {@code _change_type} and {@code __is_cdc};
 *   <li>another field id than the table's, or none in {@code id} mode or under Iceberg compatibility;
 *   <li>no column, or nulls, for a {@code NOT NULL} column that has no nullable struct around it;
 *   <li>another type, except {@code byte} or {@code short} up to {@code integer}, and what {@code typeWidening} allows;
 *   <li>Parquet's null type outside a {@code void} column, of which a conversion only warns;
 *   <li>a partition column, other than a timestamp, whose trusted bounds show another value; or none where the table wants it in
 *       its files;
 *   <li>a shredded variant without {@code delta.enableVariantShredding}, or a colon in its name on local disk;
 *   <li>a timestamp in nanoseconds, {@code TIME}, {@code UUID}, {@code FLOAT16} or {@code INTERVAL}.
 * </ul>
 *
 * <p>Unsigned integers take the next wider type, up to {@code decimal(20,0)}. {@code ENUM} and {@code JSON} are strings, and
 * {@code INT96} is a timestamp. Statistics cover the table's statistics columns, and need a figure from every row group. No bound
 * is logged for:
 *
 * <ul>
 *   <li>{@code INT96}, booleans, binaries, collated strings, collections and variants. The last two have no null count either;
 *   <li>strings, unsigned integers and decimals stored as bytes, unless the footer declares their sort order;
 *   <li>a floating-point maximum, unless the footer counts NaNs and has none;
 *   <li>a time outside the years 0001 to 9999, or before 1900 in Spark's legacy calendar;
 *   <li>a bound that is marked inexact, is not UTF-8, or contradicts the schema or the other statistics.
 * </ul>
 */
public abstract class DataFiles {
    /** Only the library implements this class. */
    protected DataFiles() {}

    /** For the table as it is in a snapshot. */
    public static DataFiles of(Snapshot snapshot) {
        return DataFilesImpl.of(snapshot);
    }

    /** For the table as a transaction would leave it so far, such as one that creates the table or adds a column. */
    public static DataFiles of(Transaction transaction) {
        return DataFilesImpl.of(transaction);
    }

    /**
     * The schema of a table that would hold a Parquet file's rows. Every field is nullable.
     *
     * @throws DeltaLogException if the file is not Parquet, or Delta has no type for one of its columns
     */
    public static StructType schemaOf(Configuration configuration, Path file) {
        return DataFilesImpl.schemaOf(configuration, file);
    }

    /**
     * The schema to write a data file with. It has physical names and field ids, leaves out {@code void} columns, and has the
     * partition columns, last, only if the table wants them in its files. Its {@code toString()} is Parquet's schema syntax.
     *
     * @throws DeltaLogException if the table has a geospatial or unknown type, or a {@code void} where no file can leave it out
     */
    public abstract MessageType parquetSchema();

    /** Describes a file whose partition values, if the table has any, are in its directories, as in {@code day=2025-03-01}. */
    public abstract AddFile describe(Path file);

    /**
     * Describes a file in a partition, whatever its directories are called.
     *
     * @param partitionValues by logical name, as for {@link PartitionValues#write}. A value of any type may also be given as its
     *     text, such as {@code "2025-03-01"}. A time without a zone is then in UTC.
     */
    public abstract AddFile describe(Path file, Map<String, ? extends @Nullable Object> partitionValues);

    /** As {@link #describe(Path, Map)}, for a path that {@link #locate} reads. */
    public AddFile describe(String file, Map<String, ? extends @Nullable Object> partitionValues) {
        return describe(locate(file), partitionValues);
    }

    /** Where a path or a URI leads. Unlike Hadoop's {@code Path}, this takes a relative path that starts like {@code at=12:30}. */
    public abstract Path locate(String file);

    /** As {@link #describe(Path)} for each file, in parallel. The adds are in the order of the files. */
    public abstract List<AddFile> describeAll(List<Path> files);

    /** As {@link #describe(Path, Map)} for each file of one partition, in parallel. */
    public abstract List<AddFile> describeAll(
            List<Path> files, Map<String, ? extends @Nullable Object> partitionValues);
}
