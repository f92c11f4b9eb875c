package dev.deltalog.runtime.datafiles;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.internal.PercentCoding;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.PartitionValues;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.internal.footer.FileDescriber;
import dev.deltalog.runtime.internal.footer.FileSchemas;
import dev.deltalog.runtime.internal.footer.HivePartitions;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.Storages;
import dev.deltalog.runtime.internal.io.TreeEntry;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.parquet.format.Footer;
import dev.deltalog.runtime.internal.paths.LogPaths;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.stats.PartitionText;
import dev.deltalog.runtime.internal.stats.TableColumn;
import dev.deltalog.runtime.internal.txn.EnclosingTables;
import dev.deltalog.runtime.jobs.internal.Insides;
import dev.deltalog.runtime.jobs.internal.JobRun;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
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
 */
public final class DataFiles {
    private static final String OPERATION = "DESCRIBE FILES";
    private static final Pattern ABSOLUTE = Pattern.compile("([a-zA-Z][a-zA-Z0-9+.-]*:)?/");

    private final TableContext table;
    private final FileDescriber describer;
    private final PartitionValues partitions;
    private final EnclosingTables otherTables;

    private DataFiles(TableContext table, Protocol protocol, Metadata metadata) {
        this.table = table;
        this.otherTables = new EnclosingTables(table);
        this.describer = new FileDescriber(table.root(), protocol, metadata);
        this.partitions = PartitionValues.of(
                Feature.COLUMN_MAPPING.isSupported(protocol)
                        ? metadata
                        : TableProperty.COLUMN_MAPPING_MODE.unset(metadata));
    }

    /** For the table as it is in a snapshot. */
    public static DataFiles of(Snapshot snapshot) {
        return new DataFiles(Insides.of(snapshot).table(), snapshot.getProtocol(), snapshot.getMetadata());
    }

    /** For the table as a transaction would leave it so far, such as one that creates the table or adds a column. */
    public static DataFiles of(Transaction transaction) {
        return new DataFiles(
                Insides.of(transaction).snapshot().table(), transaction.getProtocol(), transaction.getMetadata());
    }

    /**
     * The schema of a table that would hold a Parquet file's rows. Every field is nullable.
     *
     * @throws DeltaLogException if the file is not Parquet, or Delta has no type for one of its columns
     */
    public static StructType schemaOf(Configuration configuration, Path file) {
        Storage storage = Storages.forPath(configuration, file);
        try {
            return FileSchemas.of(Footer.read(storage, storage.qualify(file)));
        } finally {
            storage.store().release();
        }
    }

    /**
     * The schema to write a data file with. It has physical names and field ids, leaves out {@code void} columns, and has the
     * partition columns, last, only if the table wants them in its files. Its {@code toString()} is Parquet's schema syntax.
     *
     * @throws DeltaLogException if the table has a geospatial or unknown type, or a {@code void} where no file can leave it out
     */
    public MessageType parquetSchema() {
        return describer.schema().toParquet();
    }

    /** Describes a file whose partition values, if the table has any, are in its directories, as in {@code day=2025-03-01}. */
    public AddFile describe(Path file) {
        Footer footer = footer(file);
        // Only the directories below the root count, if the file is there.
        String directory = TreeEntry.parentOf(
                PercentCoding.decode(LogPaths.encode(table.root(), footer.file().path())));
        return describer.describe(footer, HivePartitions.among(describer.partitionColumns(), directory, footer.file()));
    }

    /**
     * Describes a file in a partition, whatever its directories are called.
     *
     * @param partitionValues by logical name, as for {@link PartitionValues#write}. A value of any type may also be given as its
     *     text, such as {@code "2025-03-01"}. A time without a zone is then in UTC.
     */
    public AddFile describe(Path file, Map<String, ? extends @Nullable Object> partitionValues) {
        return describer.describe(footer(file), logged(partitionValues));
    }

    /** As {@link #describe(Path, Map)}, for a path that {@link #locate} reads. */
    public AddFile describe(String file, Map<String, ? extends @Nullable Object> partitionValues) {
        return describe(locate(file), partitionValues);
    }

    /** Where a path or a URI leads. Unlike Hadoop's {@code Path}, this takes a relative path that starts like {@code at=12:30}. */
    public Path locate(String file) {
        return ABSOLUTE.matcher(file).lookingAt()
                ? table.qualify(new Path(file))
                : TreeEntry.locate(table.root(), file);
    }

    /** As {@link #describe(Path)} for each file, in parallel. The adds are in the order of the files. */
    public List<AddFile> describeAll(List<Path> files) {
        return inParallel(files, this::describe);
    }

    /** As {@link #describe(Path, Map)} for each file of one partition, in parallel. */
    public List<AddFile> describeAll(List<Path> files, Map<String, ? extends @Nullable Object> partitionValues) {
        StringMap logged = logged(partitionValues);
        return inParallel(files, file -> describer.describe(footer(file), logged));
    }

    private List<AddFile> inParallel(List<Path> files, Function<Path, AddFile> describe) {
        return JobRun.planning(table, OPERATION, run -> {
            LongConsumer progress = run.step("reading footers", Optional.of((long) files.size()));
            return List.copyOf(table.workers().map(files, file -> {
                AddFile add = describe.apply(file);
                run.count(1, add.getSize());
                progress.accept(1);
                return add;
            }));
        });
    }

    private StringMap logged(Map<String, ? extends @Nullable Object> given) {
        Map<String, @Nullable Object> typed = new LinkedHashMap<>(given);
        for (TableColumn column : describer.partitionColumns()) {
            typed.replaceAll((name, value) -> name.equalsIgnoreCase(column.toString())
                            && value instanceof String text
                            && !text.isEmpty()
                    ? PartitionText.parse(
                            column.type() == PrimitiveType.DATE ? HivePartitions.logged(text, column.type()) : text,
                            column)
                    : value);
        }
        return partitions.write(typed);
    }

    private Footer footer(Path file) {
        Path location = file.isUriPathAbsolute()
                ? table.qualify(file)
                : TreeEntry.locate(table.root(), file.toUri().getPath());
        otherTables.checkIsInNone(location);
        return Footer.read(table.storageOf(location), location);
    }
}
