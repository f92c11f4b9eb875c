package dev.deltalog.runtime.internal.protocol;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.types.ArrayType;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.MapType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.InvalidCommitException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Parses, walks and rewrites schemas. */
public final class Schemas {
    private final boolean mapped;
    private final Function<SchemaField, StructField> change;

    private Schemas(boolean mapped, Function<SchemaField, StructField> change) {
        this.mapped = mapped;
        this.change = change;
    }

    /** The schema of metadata that is to be committed. */
    public static StructType parse(Metadata metadata) {
        if (metadata.getSchemaString().isEmpty()) {
            throw new InvalidCommitException("The table's metadata has no schemaString");
        }
        try {
            return metadata.schema();
        } catch (DeltaLogException e) {
            throw new InvalidCommitException("metaData.schemaString is not a valid schema: " + e.getMessage());
        }
    }

    /** A table whose schema is absent or broken must still be able to get a good one. */
    public static StructType parseOrEmpty(Metadata metadata) {
        try {
            return metadata.schema();
        } catch (DeltaLogException e) {
            return StructType.of();
        }
    }

    /** Every field, each before those inside it. */
    public static List<SchemaField> fields(StructType schema, boolean mapped) {
        List<SchemaField> fields = new ArrayList<>();
        rewrite(schema, mapped, found -> {
            fields.add(found);
            return found.field();
        });
        return fields;
    }

    /** The schema with each field changed, outermost first. It is the same object if nothing changes. */
    public static StructType rewrite(StructType schema, boolean mapped, Function<SchemaField, StructField> change) {
        return new Schemas(mapped, change).struct(schema, List.of(), List.of(), null);
    }

    @SuppressWarnings("ReferenceEquality") // Comparing by value at each level would take quadratic time.
    private StructType struct(
            StructType struct, List<String> path, List<String> physical, @Nullable SchemaField parent) {
        List<StructField> fields = new ArrayList<>();
        boolean changed = false;
        for (StructField field : struct.getFields()) {
            SchemaField found = new SchemaField(
                    append(path, field.getName()),
                    append(physical, mapped ? field.physicalName() : field.getName()),
                    field,
                    parent);
            StructField next = change.apply(found);
            DataType type = type(next.getType(), found.path(), found.physicalPath(), found);
            changed |= (next != field && !next.equals(field)) || type != next.getType();
            fields.add(next.withType(type));
        }
        return changed ? StructType.of(fields) : struct;
    }

    private DataType type(DataType type, List<String> path, List<String> physical, SchemaField parent) {
        if (type instanceof ArrayType array) {
            DataType element =
                    type(array.getElementType(), append(path, "element"), append(physical, "element"), parent);
            return element == array.getElementType() ? type : ArrayType.of(element, array.containsNull());
        }
        if (type instanceof MapType map) {
            DataType key = type(map.getKeyType(), append(path, "key"), append(physical, "key"), parent);
            DataType value = type(map.getValueType(), append(path, "value"), append(physical, "value"), parent);
            return key == map.getKeyType() && value == map.getValueType()
                    ? type
                    : MapType.of(key, value, map.valueContainsNull());
        }
        return type instanceof StructType struct ? struct(struct, path, physical, parent) : type;
    }

    private static List<String> append(List<String> path, String name) {
        List<String> longer = new ArrayList<>(path);
        longer.add(name);
        return longer;
    }
}
