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

/** Parses and walks schemas. */
public final class Schemas {
    private Schemas() {}

    public static StructType parse(Metadata metadata) {
        String json = metadata.getSchemaString()
                .orElseThrow(() -> new InvalidCommitException("The table's metadata has no schemaString"));
        try {
            return StructType.fromJson(json);
        } catch (DeltaLogException e) {
            throw new InvalidCommitException("metaData.schemaString is not a valid schema: " + e.getMessage(), e);
        }
    }

    /** A table whose schema is absent or broken must still be able to get a good one. */
    public static StructType parseOrEmpty(Metadata metadata) {
        try {
            return parse(metadata);
        } catch (InvalidCommitException e) {
            return StructType.of();
        }
    }

    /** The type and every type inside it. */
    public static List<DataType> allTypes(DataType root) {
        List<DataType> types = new ArrayList<>(List.of(root));
        for (int i = 0; i < types.size(); i++) {
            if (types.get(i) instanceof StructType struct) {
                struct.getFields().forEach(field -> types.add(field.getType()));
            } else if (types.get(i) instanceof ArrayType array) {
                types.add(array.getElementType());
            } else if (types.get(i) instanceof MapType map) {
                types.addAll(List.of(map.getKeyType(), map.getValueType()));
            }
        }
        return types;
    }

    public static List<StructType> allStructs(StructType schema) {
        return allTypes(schema).stream()
                .filter(StructType.class::isInstance)
                .map(StructType.class::cast)
                .toList();
    }

    public static List<StructField> allFields(StructType schema) {
        return allStructs(schema).stream()
                .flatMap(struct -> struct.getFields().stream())
                .toList();
    }
}
