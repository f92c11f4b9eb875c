package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.types.ArrayType;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.DecimalType;
import dev.deltalog.model.types.MapType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.internal.footer.LeafTypes;
import dev.deltalog.runtime.internal.parquet.format.Field;
import dev.deltalog.runtime.internal.protocol.FieldKeys;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.rules.ColumnMappingRules;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.parquet.format.SchemaElement;

/** Judges from a data file's footer whether a reader without some feature would still read it rightly. */
final class StoredColumns {
    /** Engines write these beside a table's own columns. */
    private static final Pattern ENGINE_COLUMN = Pattern.compile("_change_type|_row-(id|commit-version)-col-.*");

    private final StructType schema;
    private final boolean matchesById;

    /** The fields of each struct, under the names or ids by which files hold them. */
    private final Map<StructType, Map<String, StructField>> fieldsByKey =
            Collections.synchronizedMap(new IdentityHashMap<>());

    /** A part of the file, with the column that it is or lies directly in, and its type in the table. */
    private record Part(Field stored, StructField column, DataType type) {}

    StoredColumns(TableDefinition table) {
        this.schema = table.schema();
        this.matchesById = ColumnMappingRules.mode(table).equals("id");
    }

    boolean hasOldType(Field root) {
        return parts(root)
                .anyMatch(part ->
                        part.column().getMetadata().get(FieldKeys.TYPE_CHANGES).isPresent()
                                && isNarrower(part.stored().element(), part.type()));
    }

    /** Without mapping, the values of a dropped column would come back in any new column of its name. */
    boolean needsMapping(Field root) {
        return parts(root)
                .filter(part -> part.type() instanceof StructType)
                .anyMatch(part -> part.stored().children().stream()
                        .anyMatch(child -> columnOf(child, (StructType) part.type())
                                .map(column -> !column.getName().equalsIgnoreCase(child.name()))
                                .orElse(!ENGINE_COLUMN.matcher(child.name()).matches())));
    }

    private Stream<Part> parts(Field root) {
        return parts(root, StructField.of("table", schema), schema);
    }

    private Stream<Part> parts(Field stored, StructField column, DataType type) {
        Stream<Part> inner = Stream.empty();
        Field entries = stored.entries();
        if (type instanceof StructType struct) {
            inner = stored.children().stream()
                    .flatMap(child ->
                            columnOf(child, struct).stream().flatMap(field -> parts(child, field, field.getType())));
        } else if (type instanceof ArrayType array && entries != null) {
            // In Parquet's older layouts, the repeated field is itself the element.
            boolean isElement = entries.name().equals("array") || entries.name().endsWith("_tuple");
            inner = parts(isElement ? entries : entries.listElement(), column, array.getElementType());
        } else if (type instanceof MapType map
                && entries != null
                && entries.children().size() == 2) {
            inner = Stream.concat(
                    parts(entries.children().get(0), column, map.getKeyType()),
                    parts(entries.children().get(1), column, map.getValueType()));
        }
        return Stream.concat(Stream.of(new Part(stored, column, type)), inner);
    }

    private Optional<StructField> columnOf(Field stored, StructType struct) {
        SchemaElement element = stored.element();
        Map<String, StructField> fields = fieldsByKey.computeIfAbsent(struct, this::byKey);
        if (!matchesById) {
            return Optional.ofNullable(fields.get(stored.name()));
        }
        return Optional.ofNullable(
                element.isSetField_id() ? fields.get(Integer.toString(element.getField_id())) : null);
    }

    private Map<String, StructField> byKey(StructType struct) {
        Map<String, StructField> fields = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (StructField field : struct.getFields()) {
            (matchesById ? field.columnId().map(String::valueOf) : Optional.of(field.physicalName()))
                    .ifPresent(key -> fields.putIfAbsent(key, field));
        }
        return fields;
    }

    /** Parquet's null type counts, since not every reader takes it for another. */
    private static boolean isNarrower(SchemaElement stored, DataType type) {
        if (type instanceof DecimalType decimal) {
            return stored.getPrecision() != decimal.getPrecision() || stored.getScale() != decimal.getScale();
        }
        return type instanceof PrimitiveType wide
                && stored.isSetType()
                && LeafTypes.of(stored) instanceof PrimitiveType own
                && (own == PrimitiveType.VOID ? wide != own : own.widensTo(wide));
    }
}
