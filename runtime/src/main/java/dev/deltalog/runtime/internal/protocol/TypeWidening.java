package dev.deltalog.runtime.internal.protocol;

import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.DecimalType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructField;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The changes of type that leave old data files valid. */
public final class TypeWidening {
    private static final List<DataType> INTEGERS =
            List.of(PrimitiveType.BYTE, PrimitiveType.SHORT, PrimitiveType.INTEGER, PrimitiveType.LONG);

    private TypeWidening() {}

    /** Whether the {@code typeWidening} feature allows the change. Equal types are no change, and give false. */
    public static boolean isAllowed(DataType from, DataType to) {
        if (from.equals(to)) {
            return false;
        }
        if (to instanceof DecimalType wide) {
            return fits(from, wide);
        }
        if (INTEGERS.contains(from)) {
            return INTEGERS.indexOf(to) > INTEGERS.indexOf(from)
                    || (to == PrimitiveType.DOUBLE && from != PrimitiveType.LONG);
        }
        return (from == PrimitiveType.FLOAT && to == PrimitiveType.DOUBLE)
                || (from == PrimitiveType.DATE && to == PrimitiveType.TIMESTAMP_NTZ);
    }

    /** The types that a primitive column had before. Empty if its history is malformed, or is not all widening. */
    public static Optional<List<DataType>> formerTypes(StructField field) {
        List<DataType> former = new ArrayList<>();
        Optional<List<JsonValue>> changes = field.getMetadata()
                .get("delta.typeChanges")
                .map(JsonValue::asArray)
                .orElse(Optional.of(List.of()));
        if (changes.isEmpty()) {
            return Optional.empty();
        }
        for (JsonValue change : changes.get()) {
            Optional<DataType> from = change.asObject().flatMap(TypeWidening::fromType);
            if (from.isEmpty() || !(isAllowed(from.get(), field.getType()) || from.get() == PrimitiveType.VOID)) {
                return Optional.empty();
            }
            former.add(from.get());
        }
        return Optional.of(former);
    }

    private static Optional<DataType> fromType(JsonObject change) {
        return change.get("fromType")
                .filter(type -> type.asString().isPresent())
                .map(type -> DataType.fromJson(type.toString()));
    }

    private static boolean fits(DataType from, DecimalType to) {
        int integerDigits = to.getPrecision() - to.getScale();
        if (from instanceof DecimalType narrow) {
            return to.getScale() >= narrow.getScale() && integerDigits >= narrow.getPrecision() - narrow.getScale();
        }
        return INTEGERS.contains(from) && integerDigits >= (from == PrimitiveType.LONG ? 20 : 10);
    }
}
