package dev.deltalog.runtime.internal.jobs.verify;

import dev.deltalog.model.Action;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.SingleAction;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.internal.StatsField;
import dev.deltalog.model.internal.json.ActionKind;
import dev.deltalog.runtime.internal.checksum.DoubleCounts;
import dev.deltalog.runtime.internal.checksum.FileSums;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.protocol.ActionKinds;
import dev.deltalog.runtime.internal.protocol.StateKey;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.txn.FileInspector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table's whole state, built by applying actions oldest first. It keeps running totals, because every
 * version may have a checksum to compare.
 */
final class PlainState implements AutoCloseable {
    /**
     * The fields of an add that decide which rows a reader gets from the file.
     *
     * @param numRecords negative if unknown
     */
    record LiveFile(
            String path,
            long size,
            StringMap partitionValues,
            @Nullable DeletionVectorDescriptor vector,
            long numRecords) {
        static LiveFile of(AddFile add) {
            return new LiveFile(
                    add.getPath(),
                    add.getSize(),
                    add.getPartitionValues(),
                    add.getDeletionVector().orElse(null),
                    add.numPhysicalRecords().orElse(-1L));
        }

        boolean has(@Nullable DeletionVectorDescriptor other) {
            return vector == null
                    ? other == null
                    : other != null && vector.uniqueId().equals(other.uniqueId());
        }

        Optional<Long> deletedRows() {
            return Optional.ofNullable(vector).map(DeletionVectorDescriptor::getCardinality);
        }

        /** Writers differ in the order of the columns, and in how they spell a null. */
        Map<String, String> setPartitionValues() {
            Map<String, String> set = new TreeMap<>();
            partitionValues.forEach((column, value) -> {
                if (value != null && !value.isEmpty()) {
                    set.put(column, value);
                }
            });
            return set;
        }

        AddFile asAdd() {
            return AddFile.builder()
                    .path(path)
                    .size(size)
                    .partitionValues(partitionValues)
                    .modificationTime(0)
                    .dataChange(false)
                    .build()
                    .withDeletionVector(Optional.ofNullable(vector))
                    .withStats(
                            numRecords < 0
                                    ? Optional.empty()
                                    : Optional.of(
                                            "{\"" + StatsField.NUM_RECORDS.wireName() + "\":" + numRecords + "}"));
        }
    }

    private final TableContext table;
    private final LiveFileTable files;
    private final Map<StateKey, Action> others = new HashMap<>();

    private final DoubleCounts doubleCounts = new DoubleCounts(FileSums.ZERO);
    private long firstCommit = Long.MAX_VALUE;
    private long version;

    private @Nullable Long inCommitTimestamp;
    private @Nullable String repeatedPath;
    private @Nullable TableDefinition definition;
    private @Nullable FileInspector inspector;
    private FilesPrint print = FilesPrint.NONE;
    private long bytes;
    private long deletionVectors;
    private long deletedRows;

    PlainState(TableContext table) {
        this.table = table;
        this.files = new LiveFileTable(table);
    }

    PlainState newEmptyState() {
        return new PlainState(table);
    }

    void begin(long newVersion) {
        version = newVersion;
        inCommitTimestamp = null;
    }

    void beginCommit(long newVersion) {
        begin(newVersion);
        firstCommit = Math.min(firstCommit, newVersion);
    }

    void apply(SingleAction line) {
        line.getAdd().ifPresent(this::add);
        line.getRemove()
                .ifPresent(remove -> count(
                        files.set(remove.getPath(), remove.getDeletionVector().orElse(null), null), -1));
        if (line.getProtocol().isPresent() || line.getMetaData().isPresent()) {
            definition = null;
            inspector = null;
        }
        Action action = line.unwrap();
        StateKey.of(action)
                .ifPresent(key -> others.compute(key, (same, older) -> ActionKinds.isRemoval(action) ? null : action));
        line.getCommitInfo()
                .ifPresent(
                        info -> inCommitTimestamp = info.getInCommitTimestamp().orElse(null));
    }

    /** Adds a file from a checkpoint or a checksum, and remembers its path if it was already listed. Gives the file's print. */
    FilesPrint addOnce(AddFile add) {
        int before = files.size();
        FilesPrint added = add(add);
        repeatedPath = files.size() == before ? add.getPath() : repeatedPath;
        return added;
    }

    private FilesPrint add(AddFile add) {
        LiveFile file = LiveFile.of(add);
        LiveFile replaced = files.set(file.path(), file.vector(), file);
        if (replaced != null) {
            doubleCounts.addRepeated(1, replaced.size());
        }
        count(replaced, -1);
        return count(file, 1);
    }

    private FilesPrint count(@Nullable LiveFile file, int sign) {
        if (file == null) {
            return FilesPrint.NONE;
        }
        bytes += sign * file.size();
        deletionVectors += file.deletedRows().isPresent() ? sign : 0;
        deletedRows += sign * file.deletedRows().orElse(0L);
        FilesPrint counted = FilesPrint.of(file, table.fileKeys());
        print = print.plus(counted, sign);
        return counted;
    }

    /** It is kept from commit to commit, as is the {@link #inspector}, since both index the whole schema. */
    Optional<TableDefinition> definition() {
        if (definition == null && hasProtocolAndMetadata()) {
            definition =
                    new TableDefinition(protocol().orElseThrow(), metadata().orElseThrow());
        }
        return Optional.ofNullable(definition);
    }

    FileInspector inspector() {
        if (inspector == null) {
            inspector = new FileInspector(definition().orElseThrow());
        }
        return inspector;
    }

    boolean hasProtocolAndMetadata() {
        return protocol().isPresent() && metadata().isPresent();
    }

    long version() {
        return version;
    }

    /** Whether the replay has read this commit. */
    boolean hasRead(long commit) {
        return commit >= firstCommit && commit <= version;
    }

    Optional<Protocol> protocol() {
        return Optional.ofNullable((Protocol) others.get(new StateKey(ActionKind.PROTOCOL, List.of())));
    }

    Optional<Metadata> metadata() {
        return Optional.ofNullable((Metadata) others.get(new StateKey(ActionKind.META_DATA, List.of())));
    }

    Optional<Long> inCommitTimestamp() {
        return Optional.ofNullable(inCommitTimestamp);
    }

    Optional<String> repeatedPath() {
        return Optional.ofNullable(repeatedPath);
    }

    LiveFileTable files() {
        return files;
    }

    /** The files that the other state lacks. */
    Stream<LiveFile> filesNotIn(PlainState other) {
        return files.stream()
                .filter(file -> other.files.find(file.path(), file.vector()).isEmpty());
    }

    /** The live actions of one kind, in a map that the caller may change. */
    Map<StateKey, Action> live(ActionKind kind) {
        Map<StateKey, Action> live = new HashMap<>(others);
        live.keySet().removeIf(key -> key.kind() != kind);
        return live;
    }

    FilesPrint print() {
        return print;
    }

    DoubleCounts doubleCounts() {
        return doubleCounts;
    }

    long bytes() {
        return bytes;
    }

    long deletionVectors() {
        return deletionVectors;
    }

    long deletedRows() {
        return deletedRows;
    }

    @Override
    public void close() {
        files.close();
    }
}
