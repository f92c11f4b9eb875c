package dev.deltalog.runtime.internal.txn.rules;

import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.types.ArrayType;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.MapType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.FieldKeys;
import dev.deltalog.runtime.internal.protocol.Schemas;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.protocol.TypeWidening;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Compares two schemas column by column, as the data files name them, to learn if old files can still be read. */
public final class SchemaChange {

    private final List<String> breaks = new ArrayList<>();
    private final boolean wasMapped;
    private final boolean isMapped;
    private final boolean mayWiden;
    private Metadata metadata;

    private SchemaChange(Metadata after, boolean wasMapped, boolean mayWiden) {
        this.metadata = after;
        this.wasMapped = wasMapped;
        this.isMapped = ColumnMapping.isOn(after);
        this.mayWiden = mayWiden;
    }

    public static SchemaChange between(Protocol oldProtocol, Metadata before, Protocol protocol, Metadata after) {
        SchemaChange change = new SchemaChange(
                after,
                Feature.COLUMN_MAPPING.isActive(oldProtocol, before),
                Feature.TYPE_WIDENING.isActive(protocol, after));
        change.compare(before, after);
        return change;
    }

    /** Why files written before the change would be misread after it. Empty if they would not be. */
    public Optional<String> breakage() {
        return breaks.stream().findFirst();
    }

    /** The new metadata, with each widened type recorded on its field. */
    public Metadata metadata() {
        return metadata;
    }

    private void compare(Metadata before, Metadata after) {
        StructType was = Schemas.parseOrEmpty(before);
        StructType is = Schemas.parse(after);
        if (was.getFields().isEmpty()) {
            return;
        }
        String oldMode = wasMapped ? ColumnMapping.mode(before) : "none";
        String mode = ColumnMapping.mode(after);
        if (!mode.equals(oldMode) && !(oldMode.equals("none") && mode.equals("name"))) {
            breaks.add(TableProperty.COLUMN_MAPPING_MODE + " changes from " + oldMode + " to " + mode);
        }
        if (!storedNames(before, was, wasMapped).equals(storedNames(after, is, isMapped))) {
            breaks.add("the partition columns change from " + before.getPartitionColumns() + " to "
                    + after.getPartitionColumns());
        }
        StructType recorded = compare("", was, is);
        metadata = recorded.equals(is) ? after : after.withSchemaString(recorded.toJson());
    }

    private static List<String> storedNames(Metadata metadata, StructType schema, boolean mapped) {
        return metadata.getPartitionColumns().stream()
                .map(name -> schema.field(name)
                        .map(field -> storedName(field, mapped))
                        .orElse(name))
                .toList();
    }

    private static String storedName(StructField field, boolean mapped) {
        return mapped ? field.physicalName() : field.getName();
    }

    private StructType compare(String prefix, StructType before, StructType after) {
        List<StructField> unmatched = new ArrayList<>(before.getFields());
        List<StructField> fields = new ArrayList<>();
        for (StructField field : after.getFields()) {
            Optional<StructField> old = unmatched.stream()
                    .filter(candidate -> storedName(candidate, wasMapped).equals(storedName(field, isMapped)))
                    .findFirst();
            old.ifPresent(unmatched::remove);
            if (old.isEmpty() && !field.isNullable()) {
                breaks.add("the new column '" + prefix + field.getName() + "' is not nullable");
            }
            fields.add(old.isPresent() ? compareField(prefix + field.getName(), old.get(), field) : field);
        }
        for (StructField gone : unmatched) {
            if (!isMapped) {
                breaks.add("column '" + prefix + gone.getName() + "' is dropped or renamed without column mapping");
            } else if (gone.columnId().isPresent()
                    && fields.stream().anyMatch(field -> field.columnId().equals(gone.columnId()))) {
                breaks.add("the physical name of column '" + prefix + gone.getName() + "' changes");
            }
        }
        return StructType.of(fields);
    }

    private StructField compareField(String name, StructField before, StructField after) {
        if (wasMapped && isMapped && !before.columnId().equals(after.columnId())) {
            breaks.add("the column mapping id of '" + name + "' changes");
        }
        checkNullability(name, before.isNullable(), after.isNullable());
        List<JsonValue> history = new ArrayList<>(typeChanges(before));
        StructField field = after.withType(compareType(name, "", before.getType(), after.getType(), history));
        // A caller may have recorded the change itself.
        return typeChanges(after).size() >= history.size()
                ? field
                : field.withMetadata(FieldKeys.TYPE_CHANGES, JsonValue.of(history));
    }

    private static List<JsonValue> typeChanges(StructField field) {
        return field.getMetadata()
                .get(FieldKeys.TYPE_CHANGES)
                .flatMap(JsonValue::asArray)
                .orElse(List.of());
    }

    /** {@code inner} leads from the field to this type through arrays and maps, as in {@code .element.value}. */
    private DataType compareType(String name, String inner, DataType before, DataType after, List<JsonValue> history) {
        if (before instanceof StructType was && after instanceof StructType is) {
            return compare(name + inner + ".", was, is);
        }
        if (before instanceof ArrayType was && after instanceof ArrayType is) {
            checkNullability(name + inner + ".element", was.containsNull(), is.containsNull());
            return ArrayType.of(
                    compareType(name, inner + ".element", was.getElementType(), is.getElementType(), history),
                    is.containsNull());
        }
        if (before instanceof MapType was && after instanceof MapType is) {
            checkNullability(name + inner + ".value", was.valueContainsNull(), is.valueContainsNull());
            return MapType.of(
                    compareType(name, inner + ".key", was.getKeyType(), is.getKeyType(), history),
                    compareType(name, inner + ".value", was.getValueType(), is.getValueType(), history),
                    is.valueContainsNull());
        }
        if (before.equals(after) || before == PrimitiveType.VOID) {
            return after;
        }
        boolean widens = TypeWidening.isAllowed(before, after);
        if (widens && mayWiden) {
            history.add(typeChange(before, after, inner));
        } else {
            breaks.add("column '" + name + inner + "' changes from " + before + " to " + after
                    + (widens ? " without delta.enableTypeWidening" : ""));
        }
        return after;
    }

    private static JsonValue typeChange(DataType from, DataType to, String inner) {
        JsonObject change = JsonObject.empty()
                .with("fromType", JsonValue.of(from.toString()))
                .with("toType", JsonValue.of(to.toString()));
        return JsonValue.of(inner.isEmpty() ? change : change.with("fieldPath", JsonValue.of(inner.substring(1))));
    }

    private void checkNullability(String name, boolean before, boolean after) {
        if (before && !after) {
            breaks.add("column '" + name + "' stops being nullable");
        }
    }
}
