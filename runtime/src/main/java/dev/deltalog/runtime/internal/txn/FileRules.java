package dev.deltalog.runtime.internal.txn;

import dev.deltalog.model.AddCDCFile;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.internal.paths.FileKey;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.stats.PartitionText;
import dev.deltalog.runtime.internal.stats.TableColumn;
import dev.deltalog.runtime.internal.stats.TableLayout;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the protocol demands of a commit's file actions. */
final class FileRules {
    private final ReadSnapshot base;
    private final Protocol protocol;
    private final Metadata metadata;
    private final KnownFiles known;
    private final Map<String, TableColumn> partitionColumns = new LinkedHashMap<>();
    private final Set<StringMap> checkedPartitions = new HashSet<>();

    FileRules(PendingTransaction draft, Protocol protocol, Metadata metadata) {
        this.base = draft.base;
        this.protocol = protocol;
        this.metadata = metadata;
        this.known = draft.reads.known();
        for (TableColumn column : TableLayout.of(protocol, metadata).partitionColumns()) {
            partitionColumns.put(column.physicalPath().get(0), column);
        }
    }

    void check(CommitActions actions) {
        checkUnique(actions.adds);
        checkUnique(actions.removes);
        checkUnique(actions.changeFiles);
        Set<FileKey> removed = actions.removes.stream().map(base::fileKey).collect(Collectors.toSet());
        actions.removes.forEach(this::checkRemove);
        actions.adds.forEach(add -> checkAdd(add, removed));
        actions.changeFiles.forEach(this::checkChangeFile);
    }

    private void checkUnique(List<? extends FileAction> files) {
        Set<String> paths = new HashSet<>();
        for (FileAction file : files) {
            if (file.getPath().isEmpty()) {
                throw invalid(file, "the path is empty");
            }
            if (!paths.add(base.pathKey(file.getPath()))) {
                throw invalid(file, "duplicate path. A commit may add a path once and remove it once");
            }
        }
    }

    private void checkRemove(RemoveFile remove) {
        List<AddFile> live = liveAt(remove);
        if (!live.isEmpty()
                && live.stream().noneMatch(file -> KnownFiles.hasVector(file, remove.getDeletionVector()))) {
            throw invalid(
                    remove,
                    "the live file has another deletion vector, so nothing would be removed."
                            + " Call remove() on the snapshot's AddFile");
        }
    }

    private void checkAdd(AddFile add, Set<FileKey> removed) {
        if (!removed.isEmpty() && removed.contains(base.fileKey(add))) {
            throw invalid(add, "duplicate path. It may be both added and removed only with different deletion vectors");
        }
        checkSizeAndPartition(add, add.getSize(), add.getPartitionValues());
        for (AddFile live : liveAt(add)) {
            if (!KnownFiles.hasVector(live, add.getDeletionVector())
                    && !removed.contains(base.fileKey(add.withDeletionVector(live.getDeletionVector())))) {
                throw invalid(
                        add,
                        "the file is live with another deletion vector, so its rows would appear twice."
                                + " Remove that one in the same commit, as AddFile.removeRows does");
            }
        }
        if (liveAt(add).isEmpty()) {
            add.getStats().ifPresent(stats -> StatsRules.checkSyntax(add, stats));
        }
        add.getDeletionVector().ifPresent(vector -> checkVector(add, vector));
    }

    private List<AddFile> liveAt(FileAction file) {
        return Objects.requireNonNullElse(known.at(file.getPath()), List.of());
    }

    private void checkVector(AddFile add, DeletionVectorDescriptor vector) {
        requireFeature(add, Feature.DELETION_VECTORS);
        boolean inline = vector.getStorageType().equals("i");
        if (!inline && !Set.of("u", "p").contains(vector.getStorageType())) {
            throw invalid(
                    add, "its deletion vector has the storageType '" + vector.getStorageType() + "', not u, i or p");
        }
        if (inline && vector.getOffset().isPresent()) {
            throw invalid(add, "an inline deletion vector cannot have an offset");
        }
        long rows = add.numPhysicalRecords()
                .orElseThrow(() -> invalid(add, "a file with a deletion vector needs numRecords in its stats"));
        if (vector.getCardinality() < 0 || vector.getCardinality() > rows) {
            throw invalid(
                    add, "its deletion vector has cardinality " + vector.getCardinality() + ", of " + rows + " rows");
        }
        if (liveAt(add).stream().noneMatch(live -> KnownFiles.hasVector(live, add.getDeletionVector()))) {
            checkNewVector(add);
        }
    }

    private void checkNewVector(AddFile add) {
        if (!Feature.DELETION_VECTORS.isActive(protocol, metadata)) {
            throw invalid(add, "a new deletion vector needs the table property delta.enableDeletionVectors=true");
        }
        if (!StatsRules.hasWideBounds(add.getStats().orElseThrow())) {
            throw invalid(add, "a new deletion vector needs tightBounds=false in stats. Use removeRows(vector, true)");
        }
    }

    private void checkChangeFile(AddCDCFile file) {
        requireFeature(file, Feature.CHANGE_DATA_FEED);
        checkSizeAndPartition(file, file.getSize(), file.getPartitionValues());
        if (file.isDataChange()) {
            throw invalid(file, "dataChange must be false");
        }
    }

    private void requireFeature(FileAction file, Feature feature) {
        if (!feature.isSupported(protocol)) {
            throw invalid(file, "the table's protocol lacks the feature " + feature.wireName());
        }
    }

    private void checkSizeAndPartition(FileAction file, long size, StringMap partition) {
        if (size < 0) {
            throw invalid(file, "its size is " + size);
        }
        if (!checkedPartitions.add(partition)) {
            return;
        }
        if (!partition.keySet().equals(partitionColumns.keySet())) {
            throw invalid(
                    file,
                    "its partitionValues have the keys " + partition.keySet() + ", but the table's partition columns "
                            + metadata.getPartitionColumns() + " need " + partitionColumns.keySet());
        }
        partitionColumns.forEach((key, column) -> checkPartitionValue(file, column, partition.get(key)));
    }

    private static void checkPartitionValue(FileAction file, TableColumn column, @Nullable String text) {
        if (text == null || text.isEmpty()) {
            if (!column.field().isNullable()) {
                throw invalid(
                        file, "partition column '" + column + "' is not nullable, but its value is null or empty");
            }
            return;
        }
        try {
            PartitionText.parse(text, column.type());
        } catch (DeltaLogException e) {
            throw invalid(file, "the value of partition column '" + column + "' is unparsable: " + e.getMessage());
        }
    }

    static InvalidCommitException invalid(FileAction file, String why) {
        String kind = file instanceof AddFile ? "add" : file instanceof RemoveFile ? "remove" : "cdc";
        return new InvalidCommitException("Cannot commit " + kind + " '" + file.getPath() + "': " + why);
    }
}
