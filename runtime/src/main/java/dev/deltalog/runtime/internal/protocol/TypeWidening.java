package dev.deltalog.runtime.internal.protocol;

import dev.deltalog.model.JsonValue;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.DecimalType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructField;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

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
        return from instanceof PrimitiveType narrow && to instanceof PrimitiveType wide && narrow.widensTo(wide);
    }

    /** Whether Apache Iceberg allows the change too. */
    public static boolean isAllowedInIceberg(DataType from, DataType to) {
        if (from instanceof DecimalType narrow && to instanceof DecimalType wide) {
            return narrow.getScale() == wide.getScale() && isAllowed(from, to);
        }
        return isAllowed(from, to) && (INTEGERS.contains(to) || from == PrimitiveType.FLOAT);
    }

    /** The types that a primitive column had before. Empty if its history is malformed, or is not all widening. */
    public static Optional<List<DataType>> formerTypes(StructField field) {
        List<DataType> former = new ArrayList<>();
        for (JsonValue change : recordedChanges(field)) {
            Optional<DataType> from = type(change, "fromType").filter(type -> mayBecome(type, field.getType()));
            if (from.isEmpty()) {
                return Optional.empty();
            }
            former.add(from.get());
        }
        return Optional.of(former);
    }

    /** The types that a field had before, by the steps to the part that changed: none, or such as {@code element} and {@code key}. */
    public static Map<List<String>, List<DataType>> formerTypesByPart(StructField field) {
        Map<List<String>, List<DataType>> former = new LinkedHashMap<>();
        for (JsonValue change : recordedChanges(field)) {
            List<String> steps = change.asObject()
                    .flatMap(object -> object.get("fieldPath"))
                    .flatMap(JsonValue::asString)
                    .filter(path -> !path.isEmpty())
                    .map(path -> List.of(path.split("\\.")))
                    .orElse(List.of());
            type(change, "fromType")
                    .ifPresent(from -> former.computeIfAbsent(steps, unused -> new ArrayList<>())
                            .add(from));
        }
        return former;
    }

    /** Describes each change in the schema's {@code delta.typeChanges} that the test does not allow, or that is malformed. */
    public static Stream<String> recordedChangesOtherThan(
            BiPredicate<DataType, DataType> allowed, TableDefinition table) {
        return table.fields()
                .flatMap(field -> recordedChanges(field.field()).stream()
                        .filter(change -> type(change, "fromType")
                                .flatMap(from -> type(change, "toType").filter(to -> allowed.test(from, to)))
                                .isEmpty())
                        .map(change -> field + " records the type change " + change + " in " + FieldKeys.TYPE_CHANGES));
    }

    public static Stream<String> illegalChanges(TableDefinition table) {
        return recordedChangesOtherThan(TypeWidening::mayBecome, table)
                .map(change -> change + ", which is not a supported widening");
    }

    /** The entries of the field's {@code delta.typeChanges}. A value that is not an array counts as one malformed entry. */
    public static List<JsonValue> recordedChanges(StructField field) {
        return field.getMetadata()
                .get(FieldKeys.TYPE_CHANGES)
                .map(changes -> changes.asArray().orElse(List.of(changes)))
                .orElse(List.of());
    }

    /** Spark also records changes among char, varchar and string, which store the same bytes. */
    private static boolean mayBecome(DataType from, DataType to) {
        return from == PrimitiveType.VOID || from.equals(to) || isAllowed(from, to) || (isText(from) && isText(to));
    }

    private static boolean isText(DataType type) {
        return type == PrimitiveType.STRING
                || TypeKind.of(type) == TypeKind.BOUNDED_STRING
                || type.toString().startsWith("string collate ");
    }

    private static Optional<DataType> type(JsonValue change, String key) {
        return change.asObject()
                .flatMap(object -> object.get(key))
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
