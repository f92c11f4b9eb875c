package dev.deltalog.runtime.internal.footer;

import dev.deltalog.model.types.ArrayType;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.MapType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.model.types.ValueClass;
import dev.deltalog.runtime.ReadSpec;
import dev.deltalog.runtime.TableProperties.ColumnMappingMode;
import dev.deltalog.runtime.datafiles.FileLayout;
import dev.deltalog.runtime.internal.footer.StoredColumn.Shape;
import dev.deltalog.runtime.internal.parquet.format.Footer;
import dev.deltalog.runtime.internal.parquet.format.LegacyCalendar;
import dev.deltalog.runtime.internal.protocol.TypeKind;
import dev.deltalog.runtime.internal.protocol.TypeWidening;
import dev.deltalog.runtime.internal.stats.TypedValues;
import dev.deltalog.runtime.internal.text.Texts;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.parquet.format.SchemaElement;

/** Finds the layouts of one table's live files. Equal footers give the same instance. It is thread-safe. */
public final class FileLayouts {
    private record Key(List<SchemaElement> schema, boolean hasLegacyCalendar, boolean hasDoubtfulStatistics) {}

    private final StructType columns;
    private final ColumnMappingMode mode;
    private final Map<Key, FileLayout> known = new ConcurrentHashMap<>();

    public FileLayouts(ReadSpec spec) {
        List<StructField> fields = new ArrayList<>(spec.getDataSchema().getFields());
        Stream.of(spec.getRowIdColumn(), spec.getRowCommitVersionColumn())
                .flatMap(Optional::stream)
                .forEach(name -> fields.add(StructField.of(name, PrimitiveType.LONG)));
        this.columns = StructType.of(fields);
        this.mode = spec.getColumnMappingMode();
    }

    public FileLayout of(Footer footer) {
        Key key = new Key(
                footer.content().getSchema(),
                LegacyCalendar.isUsedBy(footer.content()),
                LeafStats.anyIsDoubted(footer));
        return known.computeIfAbsent(key, unused -> {
            StoredColumn root = StoredColumn.rootOf(footer);
            if (mode == ColumnMappingMode.ID
                    && root.children().stream().allMatch(column -> column.id().isEmpty())) {
                throw SchemaCheck.misfit(footer, "it has no field ids, by which this table's columns are found");
            }
            return new FileLayout(
                    root.children().stream().map(StoredColumn::name).toList(),
                    fields(root, columns, footer),
                    key.hasLegacyCalendar(),
                    key.hasDoubtfulStatistics());
        });
    }

    private StructType fields(StoredColumn struct, StructType wanted, Footer footer) {
        Set<Object> keys = new HashSet<>();
        for (StoredColumn child : struct.children()) {
            if (!keys.add(FileSchemas.folded(child.name()))
                    || (mode == ColumnMappingMode.ID
                            && !child.id().map(keys::add).orElse(true))) {
                throw SchemaCheck.misfit(
                        footer, "two columns have the name or the field id of '" + child.field() + "'");
            }
        }
        List<StructField> held = new ArrayList<>();
        struct.match(wanted, mode)
                .forEach((field, stored) -> held.add(StructField.of(
                                field.getName(), type(stored, field.getType().storedAs(), footer))
                        .withColumnMapping(stored.id().orElse(0L), stored.name())));
        return StructType.of(held);
    }

    private DataType type(StoredColumn stored, DataType wanted, Footer footer) {
        List<StoredColumn> parts = stored.children();
        if (wanted instanceof StructType struct && stored.shape() == Shape.STRUCT) {
            return fields(stored, struct, footer);
        }
        if (wanted instanceof ArrayType array && stored.shape() == Shape.ARRAY) {
            return ArrayType.of(type(parts.get(0), array.getElementType().storedAs(), footer));
        }
        if (wanted instanceof MapType map && stored.shape() == Shape.MAP) {
            return MapType.of(
                    type(parts.get(0), map.getKeyType().storedAs(), footer),
                    type(parts.get(1), map.getValueType().storedAs(), footer));
        }
        // The form of a variant, a shape or an unknown type is for the engine to judge.
        if (wanted.valueClass() == ValueClass.NONE && TypeKind.of(wanted) != TypeKind.COMPLEX) {
            return wanted;
        }
        return stored.leafType()
                .filter(type -> isReadable(type, wanted))
                .orElseThrow(() -> SchemaCheck.misfit(
                        footer,
                        "column '" + stored.field() + "' is " + stored.describe() + " in the file, and "
                                + Texts.shorten(wanted.toString()) + " in the table"));
    }

    /** Beside the widenings, Spark reads the same bytes under another annotation. */
    private static boolean isReadable(DataType stored, DataType wanted) {
        return stored.equals(wanted)
                || stored == PrimitiveType.VOID
                || TypeWidening.isAllowed(stored, wanted)
                || (stored == PrimitiveType.INTEGER && TypeWidening.isAllowed(wanted, stored))
                || Set.of(stored, wanted).equals(Set.of(PrimitiveType.STRING, PrimitiveType.BINARY))
                || (TypedValues.isTimestamp(stored)
                        && TypedValues.isTimestamp(wanted)
                        && ((PrimitiveType) stored).timeUnit().equals(((PrimitiveType) wanted).timeUnit()));
    }
}
