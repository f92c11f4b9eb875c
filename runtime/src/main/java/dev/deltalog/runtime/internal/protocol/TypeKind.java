package dev.deltalog.runtime.internal.protocol;

import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.GeospatialType;
import dev.deltalog.model.types.IntervalType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructType;
import dev.deltalog.model.types.UnknownType;
import java.util.stream.Stream;

/** The families of column types that rules tell apart. The last three are an {@link UnknownType} to the model. */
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

    public static TypeKind of(DataType type) {
        return switch (type.valueClass()) {
            case BOOLEAN, BYTES -> BOOLEAN_OR_BINARY;
            case NONE -> ofUnordered(type);
            default -> SKIPPABLE;
        };
    }

    private static TypeKind ofUnordered(DataType type) {
        if (type instanceof PrimitiveType) {
            return type == PrimitiveType.VARIANT ? VARIANT : type == PrimitiveType.VOID ? VOID : UNKNOWN;
        }
        if (!(type instanceof UnknownType unknown)) {
            return type instanceof IntervalType ? INTERVAL : type instanceof GeospatialType ? GEOSPATIAL : COMPLEX;
        }
        if (unknown.storedAs().equals(unknown)) {
            return UNKNOWN;
        }
        return unknown.getName().equals("udt") ? USER_DEFINED : BOUNDED_STRING;
    }

    /** The type itself and, for a user-defined type, every type that it is stored as. */
    public static Stream<DataType> withStoredTypes(DataType type) {
        Stream<DataType> stored = Stream.of(type)
                .filter(own -> of(own) == USER_DEFINED)
                .map(DataType::storedAs)
                .flatMap(inner -> Schemas.fields(StructType.of().add("stored", inner), false).stream())
                .flatMap(field -> field.typesByStep().values().stream())
                .flatMap(TypeKind::withStoredTypes);
        return Stream.concat(Stream.of(type), stored);
    }
}
