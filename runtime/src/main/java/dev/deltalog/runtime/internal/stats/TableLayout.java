package dev.deltalog.runtime.internal.stats;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.expressions.Column;
import dev.deltalog.runtime.expressions.ExpressionException;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.text.Texts;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A table's columns, by logical name, and the names under which its log holds them.
 *
 * @param mapped whether column mapping is active; physical names in the schema count only then
 */
public record TableLayout(StructType schema, List<String> partitionNames, boolean mapped) implements Serializable {

    /** Fails if the metadata has no valid schema. */
    public static TableLayout of(Protocol protocol, Metadata metadata) {
        if (Feature.COLUMN_MAPPING.isSupported(protocol)) {
            TableProperty.COLUMN_MAPPING_MODE.check(metadata);
        }
        return new TableLayout(
                metadata.schema(), metadata.getPartitionColumns(), Feature.COLUMN_MAPPING.isActive(protocol, metadata));
    }

    /** The layout by the metadata alone, assuming that the protocol supports its column mapping mode. */
    public static TableLayout of(Metadata metadata) {
        TableProperty.COLUMN_MAPPING_MODE.check(metadata);
        boolean mapped = Feature.COLUMN_MAPPING.isUsedBy(metadata);
        return new TableLayout(metadata.schema(), metadata.getPartitionColumns(), mapped);
    }

    /** The partition columns in the table's order. Fails if the schema lacks one. */
    public List<TableColumn> partitionColumns() {
        List<TableColumn> columns = new ArrayList<>();
        for (String name : partitionNames) {
            columns.add(find(List.of(name))
                    .orElseThrow(() -> new DeltaLogException(
                            "Partition column " + Texts.quote(name) + " is not in the table's schema")));
        }
        return columns;
    }

    /** The columns that are not structs, at any depth and in schema order. Arrays and maps are not entered. */
    public List<TableColumn> leafColumns() {
        List<TableColumn> leaves = new ArrayList<>();
        addLeaves(schema, null, leaves);
        return leaves;
    }

    /** The column at a path of logical names, ignoring case. The path goes through structs only. */
    public Optional<TableColumn> find(List<String> path) {
        TableColumn column = null;
        for (String name : path) {
            DataType parent = column == null ? schema : column.type();
            Optional<StructField> field = parent instanceof StructType struct ? struct.field(name) : Optional.empty();
            if (field.isEmpty()) {
                return Optional.empty();
            }
            column = child(column, field.get(), new DeclaredTypes(column));
        }
        return Optional.ofNullable(column);
    }

    /** The path of a column that is named as in a predicate, such as {@code address.city}. */
    public static List<String> pathOf(String name) {
        boolean plain = name.indexOf('.') < 0 && name.indexOf('`') < 0;
        return !plain && Expressions.parse(name) instanceof Column column ? column.getPath() : List.of(name);
    }

    /** As {@link #find}, but an unknown column is an {@code ExpressionException}. */
    public TableColumn require(List<String> path) {
        return find(path).orElseThrow(() -> new ExpressionException(describeUnknown(path)));
    }

    /** The message for a path that {@link #find} does not know, with the nearest name. */
    public String describeUnknown(List<String> path) {
        String wanted = String.join(".", path);
        List<String> names = new ArrayList<>(schema.fieldNames());
        leafColumns().forEach(column -> names.add(column.toString()));
        String message = "Unknown column " + Texts.quote(wanted);
        if (names.contains(wanted)) {
            return message + "; a dot inside a name needs back quotes, and a dot between names must have none";
        }
        return message
                + Texts.nearest(wanted, names)
                        .map(nearest -> "; did you mean " + Texts.quote(nearest) + "?")
                        .orElse("");
    }

    private void addLeaves(StructType struct, @Nullable TableColumn parent, List<TableColumn> leaves) {
        DeclaredTypes declared = new DeclaredTypes(parent);
        for (StructField field : struct.getFields()) {
            TableColumn column = child(parent, field, declared);
            if (field.getType() instanceof StructType nested) {
                addLeaves(nested, column, leaves);
            } else {
                leaves.add(column);
            }
        }
    }

    private TableColumn child(@Nullable TableColumn parent, StructField field, DeclaredTypes declared) {
        List<String> logical = parent == null ? List.of() : parent.logicalPath();
        List<String> physical = parent == null ? List.of() : parent.physicalPath();
        boolean partition = logical.isEmpty() && partitionNames.stream().anyMatch(field.getName()::equalsIgnoreCase);
        String physicalName = mapped ? field.physicalName() : field.getName();
        return new TableColumn(
                append(logical, field.getName()), append(physical, physicalName), field, partition, declared.of(field));
    }

    static List<String> append(List<String> path, String name) {
        List<String> longer = new ArrayList<>(path);
        longer.add(name);
        return List.copyOf(longer);
    }
}
