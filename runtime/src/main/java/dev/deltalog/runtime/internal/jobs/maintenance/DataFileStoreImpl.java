package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Secrets;
import dev.deltalog.model.types.StructField;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.ReadSpec;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.datafiles.DataFileStore;
import dev.deltalog.runtime.datafiles.FileLayout;
import dev.deltalog.runtime.internal.footer.FileDescriber;
import dev.deltalog.runtime.internal.footer.FileLayouts;
import dev.deltalog.runtime.internal.io.IoFailures;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.Storages;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Lazy;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.parquet.format.Footer;
import dev.deltalog.runtime.internal.table.SnapshotImpl;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;

/** Reaches data files through the table's storage. */
public final class DataFileStoreImpl extends DataFileStore {
    /** A task for each footer would cost more than a local footer does. */
    private static final int LOCAL_FOOTERS_PER_TASK = 64;

    private final TableContext table;
    private final FileLayouts layouts;
    private final Lazy<FileDescriber> describer;

    public DataFileStoreImpl(Snapshot snapshot) {
        this.table = SnapshotImpl.stateOf(snapshot).table();
        this.layouts = new FileLayouts(new ReadSpec(table.root(), snapshot.getProtocol(), snapshot.getMetadata()));
        this.describer =
                new Lazy<>(() -> new FileDescriber(table.root(), snapshot.getProtocol(), snapshot.getMetadata()));
    }

    @Override
    public Map<FileLayout, List<AddFile>> groupByLayout(List<AddFile> files) {
        int step = table.storage().isRemote() ? 1 : LOCAL_FOOTERS_PER_TASK;
        List<List<AddFile>> tasks = IntStream.iterate(0, from -> from < files.size(), from -> from + step)
                .mapToObj(from -> files.subList(from, Math.min(files.size(), from + step)))
                .toList();
        Iterator<AddFile> inOrder = files.iterator();
        Map<FileLayout, List<AddFile>> groups = new LinkedHashMap<>();
        table.workers().map(tasks, task -> task.stream().map(this::layoutOf).toList()).stream()
                .flatMap(List::stream)
                .forEachOrdered(layout -> groups.computeIfAbsent(layout, unused -> new ArrayList<>())
                        .add(inOrder.next()));
        return groups;
    }

    private FileLayout layoutOf(AddFile file) {
        Path location = table.locate(file.getPath());
        Storage storage = table.storageOf(location);
        Footer footer = Footer.read(storage, find(storage, location, file));
        long rows = file.numPhysicalRecords().orElse(footer.rowCount());
        if (rows != footer.rowCount()) {
            throw new CorruptLogException(
                    footer.file() + " has " + footer.rowCount() + " rows, but the log says " + rows);
        }
        return layouts.of(footer);
    }

    private static StoredFile find(Storage storage, Path location, AddFile file) {
        StoredFile found = storage.stat(location)
                .orElseThrow(() -> new DeltaLogException(
                        Secrets.hidePasswords("The data file " + location + " is gone, perhaps by a VACUUM")));
        if (found.size() != file.getSize()) {
            throw new CorruptLogException(
                    found + " has " + found.size() + " bytes, but the log says " + file.getSize());
        }
        return found;
    }

    @Override
    public Optional<java.nio.file.Path> localPath(AddFile file) {
        return Optional.of(table.locate(file.getPath()))
                .filter(Storages::isLocal)
                .map(location -> java.nio.file.Path.of(location.toUri()));
    }

    @Override
    public void fetch(List<AddFile> files, Receiver receiver) {
        table.workers().map(files, file -> {
            Path location = table.locate(file.getPath());
            Storage storage = table.storageOf(location);
            try (InputStream content = storage.open(find(storage, location, file))) {
                receiver.receive(file, content);
                return file;
            } catch (IOException e) {
                throw IoFailures.cannot("fetch " + location, e);
            }
        });
    }

    @Override
    public AddFile store(InputStream content, AddFile neighbour) {
        Path beside = table.locate(neighbour.getPath()).getParent();
        boolean isInside = beside.toString().startsWith(table.root() + "/");
        Path location = new Path(isInside ? beside : table.root(), "part-" + UUID.randomUUID() + ".parquet");
        if (!table.storage().putIfAbsent(location, content::transferTo)) {
            throw new DeltaLogException("Cannot write " + location + ": it exists");
        }
        return describer.get().describe(Footer.read(table.storage(), location), neighbour.getPartitionValues());
    }

    @Override
    public Map<List<String>, StructField> statisticsColumns() {
        Map<List<String>, StructField> columns = new LinkedHashMap<>();
        describer.get().indexed().forEach(column -> columns.put(column.logicalPath(), column.field()));
        return columns;
    }
}
