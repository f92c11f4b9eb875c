package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.internal.PercentCoding;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.PartitionValues;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.datafiles.DataFiles;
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
import dev.deltalog.runtime.internal.report.JobRun;
import dev.deltalog.runtime.internal.stats.PartitionText;
import dev.deltalog.runtime.internal.stats.TableColumn;
import dev.deltalog.runtime.internal.table.SnapshotImpl;
import dev.deltalog.runtime.internal.table.TransactionImpl;
import dev.deltalog.runtime.internal.txn.EnclosingTables;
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

/** Describes data files by their footers. */
public final class DataFilesImpl extends DataFiles {
    private static final String OPERATION = "DESCRIBE FILES";

    private static final Pattern ABSOLUTE = Pattern.compile("([a-zA-Z][a-zA-Z0-9+.-]*:)?/");

    private final TableContext table;

    private final FileDescriber describer;

    private final PartitionValues partitions;

    private final EnclosingTables otherTables;

    private DataFilesImpl(TableContext table, Protocol protocol, Metadata metadata) {
        this.table = table;
        this.otherTables = new EnclosingTables(table);
        this.describer = new FileDescriber(table.root(), protocol, metadata);
        this.partitions = PartitionValues.of(
                Feature.COLUMN_MAPPING.isSupported(protocol)
                        ? metadata
                        : TableProperty.COLUMN_MAPPING_MODE.unset(metadata));
    }

    public static DataFiles of(Snapshot snapshot) {
        return new DataFilesImpl(
                SnapshotImpl.stateOf(snapshot).table(), snapshot.getProtocol(), snapshot.getMetadata());
    }

    public static DataFiles of(Transaction transaction) {
        return new DataFilesImpl(
                TransactionImpl.pendingOf(transaction).snapshot().table(),
                transaction.getProtocol(),
                transaction.getMetadata());
    }

    public static StructType schemaOf(Configuration configuration, Path file) {
        Storage storage = Storages.forPath(configuration, file);
        try {
            return FileSchemas.of(Footer.read(storage, storage.qualify(file)));
        } finally {
            storage.store().release();
        }
    }

    @Override
    public MessageType parquetSchema() {
        return describer.schema().toParquet();
    }

    @Override
    public AddFile describe(Path file) {
        Footer footer = footer(file);
        // Only the directories below the root count, if the file is there.
        String directory = TreeEntry.parentOf(
                PercentCoding.decode(LogPaths.encode(table.root(), footer.file().path())));
        return describer.describe(footer, HivePartitions.among(describer.partitionColumns(), directory, footer.file()));
    }

    @Override
    public AddFile describe(Path file, Map<String, ? extends @Nullable Object> partitionValues) {
        return describer.describe(footer(file), logged(partitionValues));
    }

    @Override
    public Path locate(String file) {
        return ABSOLUTE.matcher(file).lookingAt()
                ? table.qualify(new Path(file))
                : TreeEntry.locate(table.root(), file);
    }

    @Override
    public List<AddFile> describeAll(List<Path> files) {
        return inParallel(files, this::describe);
    }

    @Override
    public List<AddFile> describeAll(List<Path> files, Map<String, ? extends @Nullable Object> partitionValues) {
        StringMap logged = logged(partitionValues);
        return inParallel(files, file -> describer.describe(footer(file), logged));
    }

    private List<AddFile> inParallel(List<Path> files, Function<Path, AddFile> describe) {
        return JobRun.planning(table.reporter(), OPERATION, run -> {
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
