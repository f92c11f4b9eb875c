package dev.deltalog.runtime.internal.parquet;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.Replayed;
import dev.deltalog.model.SingleAction;
import dev.deltalog.model.internal.json.ActionKind;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.parquet.columns.ColumnReader;
import dev.deltalog.runtime.internal.parquet.columns.PresentRows;
import dev.deltalog.runtime.internal.parquet.columns.RecordType;
import dev.deltalog.runtime.internal.parquet.columns.Rows;
import dev.deltalog.runtime.internal.parquet.columns.Scope;
import dev.deltalog.runtime.internal.parquet.columns.Struct;
import dev.deltalog.runtime.internal.parquet.columns.UnknownColumn;
import dev.deltalog.runtime.internal.parquet.columns.UnknownColumns;
import dev.deltalog.runtime.internal.parquet.format.Field;
import dev.deltalog.runtime.internal.parquet.format.FileHandle;
import dev.deltalog.runtime.internal.parquet.format.ParquetFile;
import dev.deltalog.runtime.internal.parquet.format.RowGroup;
import dev.deltalog.runtime.internal.parquet.format.RowGroupSlice;
import dev.deltalog.runtime.internal.skipping.FileFilter;
import java.io.Reader;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A checkpoint, a part of one, or a sidecar. It is thread-safe and holds no handle. Damage is a {@code
 * CorruptLogException} and an I/O failure a {@code StorageException}, each naming the file.
 */
public final class ParquetLogFile {
    /**
     * Columns that are never reported as unknown: the specification has them though the model does not, or they may
     * hold anything.
     */
    private static final Set<String> NOT_DRIFT = Set.of(
            ColumnNames.ADD + "." + ColumnNames.PARSED_STATS,
            ColumnNames.ADD + "." + ColumnNames.PARSED_PARTITION_VALUES,
            "commitInfo");

    /** State without a key may have optional fields alone. The protocol and the metadata have required ones. */
    private static final Set<String> MAY_BE_EMPTY = new HashSet<>();

    static {
        for (ActionKind kind : EnumSet.complementOf(EnumSet.of(ActionKind.PROTOCOL, ActionKind.META_DATA))) {
            if (kind.as() == Replayed.Role.STATE && kind.key().isEmpty()) {
                MAY_BE_EMPTY.add(kind.wireName());
            }
        }
    }

    private final ParquetFile file;

    private ParquetLogFile(ParquetFile file) {
        this.file = file;
    }

    /** Reads the footer. */
    public static ParquetLogFile open(Storage storage, StoredFile file) {
        return new ParquetLogFile(ParquetFile.open(storage, file));
    }

    public long rowCount() {
        return file.rowCount();
    }

    /** The value that the writer left in the footer under a key of its own, if a checksum confirms it. */
    public Optional<String> note(String key) {
        return file.note(key);
    }

    public RowRange all() {
        return new RowRange(0, rowCount());
    }

    /** Ranges that hold each row once, in order, and that can be read in parallel without repeating much work. */
    public List<RowRange> pieces() {
        return RowRangePlanner.of(file);
    }

    /** The actions of the kinds with these wire names, as stored. Those of one kind are in file order. */
    public List<SingleAction> actions(String... wireNames) {
        List<SingleAction> actions = new ArrayList<>();
        try (FileHandle input = file.newHandle()) {
            for (RowGroup group : file.rowGroups()) {
                collect(new RowGroupSlice(file, group, input, group.firstRow(), group.endRow()), wireNames, actions);
            }
        }
        return actions;
    }

    private void collect(RowGroupSlice slice, String[] wireNames, List<SingleAction> actions) {
        Map<String, PresentRows> kinds = new LinkedHashMap<>();
        for (String name : wireNames) {
            Field field = file.schema().child(name);
            if (field != null && !lacksAction(slice, field) && SingleActionParquet.TYPE.fieldType(name) != null) {
                kinds.put(name, new PresentRows(slice, field));
            }
        }
        Scope scope = new Scope(slice, file.schema());
        for (Map.Entry<String, PresentRows> kind : kinds.entrySet()) {
            ColumnReader<SingleAction> reader = SingleActionParquet.TYPE.reader(new Struct(scope).only(kind.getKey()));
            for (Rows rows = kind.getValue().next();
                    rows != null;
                    rows = kind.getValue().next()) {
                actions.addAll(reader.read(rows, rows.size()).toList(0, rows.size()));
            }
        }
    }

    /** Whether the footer proves that no row has the action. It cannot for one that may be there and hold no value. */
    static boolean lacksAction(RowGroupSlice slice, Field action) {
        return slice.lacks(action) && action.entries() == null && !MAY_BE_EMPTY.contains(action.name());
    }

    /** The added files in the range that the filter may match, with {@code dataChange} false. */
    public Batches<AddFile> adds(RowRange range, @Nullable FileFilter filter, boolean withStats) {

        return new FileActionBatches<>(file, range, ColumnNames.ADD) {
            @Override
            Reader<AddFile> open(Scope scope) {
                return new AddReader(scope, filter, withStats);
            }

            @Override
            boolean skips(Scope scope) {
                return AddReader.skipsRowGroup(scope, filter);
            }
        };
    }

    /** As {@link #adds}, with the row of each. */
    public Batches<NumberedAdd> numberedAdds(RowRange range, @Nullable FileFilter filter, boolean withStats) {
        return new FileActionBatches<>(file, range, ColumnNames.ADD) {
            @Override
            Reader<NumberedAdd> open(Scope scope) {
                return new AddReader(scope, filter, withStats)::readNumbered;
            }

            @Override
            boolean skips(Scope scope) {
                return AddReader.skipsRowGroup(scope, filter);
            }
        };
    }

    /** The tombstones in the range, with {@code dataChange} false. */
    public Batches<RemoveFile> removes(RowRange range) {
        return new FileActionBatches<>(file, range, ColumnNames.REMOVE) {
            @Override
            Reader<RemoveFile> open(Scope scope) {
                ColumnReader<RemoveFile> removes = RemoveFileParquet.TYPE.reader(withoutDataChange(scope));
                return rows -> RecordType.build(removes, scope, rows, rows.size());
            }
        };
    }

    /** Reads the rows, and describes the first count or bound in the footer that they contradict. */
    public Optional<String> footerFault() {
        return FooterCheck.fault(file);
    }

    /** The fields and actions that the model does not declare. */
    public List<UnknownColumn> unknownColumns() {
        return UnknownColumns.find(file, SingleActionParquet.TYPE, NOT_DRIFT);
    }
}
