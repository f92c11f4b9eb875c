package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.types.ArrayType;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.MapType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.TableProperties;
import dev.deltalog.runtime.TableProperties.ColumnMappingMode;
import dev.deltalog.runtime.internal.footer.StoredColumn;
import dev.deltalog.runtime.internal.footer.StoredColumn.Shape;
import dev.deltalog.runtime.internal.parquet.format.Field;
import dev.deltalog.runtime.internal.protocol.FieldKeys;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.TypeWidening;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Judges from a data file's footer whether a reader without some feature would still read it rightly. */
final class StoredColumns {
    /** Engines write these beside a table's own columns. */
    private static final Pattern ENGINE_COLUMN = Pattern.compile("_change_type|_row-(id|commit-version)-col-.*");

    private final StructType schema;
    private final ColumnMappingMode mode;

    /** A part of the file, with the column that it is or lies directly in, and its type in the table. */
    private record Part(StoredColumn stored, StructField column, DataType type) {}

    StoredColumns(TableDefinition table) {
        this.schema = table.schema();
        this.mode =
                table.isMapped() ? TableProperties.of(table.metadata()).getColumnMappingMode() : ColumnMappingMode.NONE;
    }

    /** Parquet's null type counts, since not every reader takes it for another. */
    boolean hasOldType(Field root) {
        return parts(root)
                .anyMatch(part ->
                        part.column().getMetadata().get(FieldKeys.TYPE_CHANGES).isPresent()
                                && part.stored()
                                        .leafType()
                                        .filter(own -> own == PrimitiveType.VOID
                                                ? part.type() != own
                                                : TypeWidening.isAllowed(own, part.type()))
                                        .isPresent());
    }

    /** Without mapping, the values of a dropped column would come back in any new column of its name. */
    boolean needsMapping(Field root) {
        return parts(root).filter(part -> part.type() instanceof StructType).anyMatch(part -> {
            Map<String, String> names = new HashMap<>();
            part.stored()
                    .match((StructType) part.type(), mode)
                    .forEach((column, stored) -> names.put(stored.name(), column.getName()));
            return part.stored().children().stream()
                    .map(StoredColumn::name)
                    .anyMatch(name -> names.containsKey(name)
                            ? !name.equalsIgnoreCase(names.get(name))
                            : !ENGINE_COLUMN.matcher(name).matches());
        });
    }

    private Stream<Part> parts(Field root) {
        return parts(StoredColumn.rootOf(root), StructField.of("table", schema), schema);
    }

    private Stream<Part> parts(StoredColumn stored, StructField column, DataType type) {
        Stream<Part> inner = Stream.empty();
        List<StoredColumn> children = stored.children();
        if (type instanceof StructType struct) {
            inner = stored.match(struct, mode).entrySet().stream()
                    .flatMap(field -> parts(
                            field.getValue(), field.getKey(), field.getKey().getType()));
        } else if (type instanceof ArrayType array && stored.shape() == Shape.ARRAY) {
            inner = parts(children.get(0), column, array.getElementType());
        } else if (type instanceof MapType map && stored.shape() == Shape.MAP) {
            inner = Stream.concat(
                    parts(children.get(0), column, map.getKeyType()),
                    parts(children.get(1), column, map.getValueType()));
        }
        return Stream.concat(Stream.of(new Part(stored, column, type)), inner);
    }
}
