package dev.deltalog.runtime.internal.checkpoint;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.parquet.ParquetLogFile;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.skipping.FileGroup;
import dev.deltalog.runtime.internal.stats.PartitionText;
import dev.deltalog.runtime.internal.stats.TableColumn;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Compares a checkpoint's footers and the tags of its sidecars with the rows that they describe. */
public final class BoundsCheck {
    private final Storage storage;
    private final List<TableColumn> partitionColumns;
    private final OpenCheckpoint checkpoint;
    private final Map<StoredFile, Long> addCounts = new HashMap<>();
    private final Map<String, String> faultsByFile = new TreeMap<>();

    public BoundsCheck(Storage storage, OpenCheckpoint checkpoint, List<TableColumn> partitionColumns) {
        this.storage = storage;
        this.checkpoint = checkpoint;
        this.partitionColumns = partitionColumns;
    }

    /** The columns whose bounds a sidecar's tags may have. */
    public static List<TableColumn> partitionColumns(Optional<TableDefinition> table) {
        return table.map(known -> CheckpointLayout.partitionColumns(known.protocol(), known.metadata()))
                .orElse(List.of());
    }

    /** Reads the adds of a slice for the caller and for this check at once. Call it once for each slice. */
    public void read(CheckpointSlice slice, Consumer<AddFile> action) {
        StoredFile file = slice.file();
        if (addCounts.putIfAbsent(file, 0L) == null) {
            slice.parquetFile(storage).flatMap(ParquetLogFile::footerFault).ifPresent(fault -> note(file, fault));
        }
        Map<TableColumn, FileGroup.Bounds> tagged = new HashMap<>();
        tagsOf(file)
                .ifPresent(tags ->
                        partitionColumns.forEach(column -> tagged.computeIfAbsent(column, tags::partitionValues)));
        Cursors.forEach(slice.adds(storage, AddQuery.ALL), add -> {
            action.accept(add);
            addCounts.merge(file, 1L, Long::sum);
            tagged.forEach((column, bounds) -> {
                if (!holds(bounds, column, add)) {
                    note(
                            file,
                            "the tags' bounds of " + column.physicalPath().get(0) + " leave out the file "
                                    + add.getPath());
                }
            });
        });
    }

    /** The first fault of each file, once every slice has been read. */
    public List<String> faults() {
        addCounts.forEach((file, count) -> tagsOf(file).ifPresent(tags -> {
            tags.adds()
                    .filter(adds -> !adds.equals(count))
                    .ifPresent(adds -> note(file, "the tags count " + adds + " adds, not " + count));
            if (tags.hasChecksum() && !tags.isConfirmed()) {
                note(file, "the tags do not match their checksum");
            }
        }));
        return List.copyOf(faultsByFile.values());
    }

    private static boolean holds(FileGroup.Bounds bounds, TableColumn column, AddFile add) {
        try {
            Object value = PartitionText.parse(PartitionText.lookUp(add.getPartitionValues(), column), column);
            return value != null && bounds.contains(value);
        } catch (DeltaLogException malformed) {
            return false;
        }
    }

    private Optional<SidecarTags> tagsOf(StoredFile file) {
        return checkpoint.sidecarAction(file).map(SidecarTags::of);
    }

    private void note(StoredFile file, String fault) {
        faultsByFile.putIfAbsent(
                file.name(), tagsOf(file).isPresent() ? "for the sidecar " + file.name() + ", " + fault : fault);
    }
}
