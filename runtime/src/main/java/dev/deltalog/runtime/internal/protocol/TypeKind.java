package dev.deltalog.runtime.internal.protocol;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.DecimalType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructType;
import dev.deltalog.model.types.UnknownType;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The families of column types that rules tell apart. The last five are an {@link UnknownType} to the model. */
public enum TypeKind {
    /** A type that has a minimum and a maximum in statistics. */
    SKIPPABLE,
    BOOLEAN_OR_BINARY,
    COMPLEX,
    VARIANT,
    VOID,
    INTERVAL,
    GEOSPATIAL,
    USER_DEFINED,
    /** {@code char(n)} or {@code varchar(n)}, which a schema must spell as {@code string}. */
    BOUNDED_STRING,
    UNKNOWN;

    private static final List<String> YEAR_MONTH = List.of("year", "month");
    private static final List<String> DAY_SECOND = List.of("day", "hour", "minute", "second");

    public static TypeKind of(DataType type) {
        if (type instanceof PrimitiveType primitive) {
            return switch (primitive) {
                case BOOLEAN, BINARY -> BOOLEAN_OR_BINARY;
                case VARIANT -> VARIANT;
                case VOID -> VOID;
                default -> SKIPPABLE;
            };
        }
        if (!(type instanceof UnknownType unknown)) {
            return type instanceof DecimalType ? SKIPPABLE : COMPLEX;
        }
        if (canonicalInterval(type).isPresent()) {
            return INTERVAL;
        }
        if (storedType(type).isPresent()) {
            return USER_DEFINED;
        }
        if (unknown.getName().matches("geo(metry|graphy)(\\([\\w:,\\s-]+\\))?")) {
            return GEOSPATIAL;
        }
        return unknown.getName().matches("(var)?char\\(\\s*\\d+\\s*\\)") ? BOUNDED_STRING : UNKNOWN;
    }

    /** For any valid spelling of an interval type, the one that writers must use. */
    public static Optional<DataType> canonicalInterval(DataType type) {
        if (!(type instanceof UnknownType unknown) || !unknown.getName().startsWith("interval ")) {
            return Optional.empty();
        }
        List<String> ends =
                List.of(unknown.getName().substring("interval ".length()).split(" to ", 2));
        return Stream.of(YEAR_MONTH, DAY_SECOND)
                .filter(units -> units.containsAll(ends)
                        && (ends.size() == 1 || units.indexOf(ends.get(0)) < units.indexOf(ends.get(1))))
                .map(units ->
                        DataType.fromJson("\"interval " + units.get(0) + " to " + units.get(units.size() - 1) + "\""))
                .findFirst();
    }

    /** The type itself and, for a user-defined type, every type that it is stored as. */
    public static Stream<DataType> withStoredTypes(DataType type) {
        Stream<DataType> stored = storedType(type).stream()
                .flatMap(inner -> Schemas.fields(StructType.of().add("stored", inner), false).stream())
                .flatMap(field -> field.typesByStep().values().stream())
                .flatMap(TypeKind::withStoredTypes);
        return Stream.concat(Stream.of(type), stored);
    }

    private static Optional<DataType> storedType(DataType type) {
        if (!(type instanceof UnknownType unknown) || !unknown.getName().equals("udt")) {
            return Optional.empty();
        }
        try {
            return unknown.getDefinition()
                    .asObject()
                    .flatMap(udt -> udt.get("sqlType"))
                    .map(stored -> DataType.fromJson(stored.toString()));
        } catch (DeltaLogException malformed) {
            return Optional.empty();
        }
    }
}
