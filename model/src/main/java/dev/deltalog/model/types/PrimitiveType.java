package dev.deltalog.model.types;

import dev.deltalog.model.internal.json.WireForm;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;

/**
 * The registry of the types that take no parameters. An entry's name, in lower case, is its name in a schema. Each names the
 * Java class of its partition values and statistics.
 */
@WireForm(TypeForms.OfPrimitive.class)
@SuppressWarnings("ImmutableEnumChecker") // No entry changes after it is made.
public enum PrimitiveType implements DataType {
    /** Unicode text, as a {@code String}. */
    STRING(TypeSpec.of(ValueClass.STRING, "binary (STRING)")),
    /** A signed 64-bit integer, as a {@code Long}. */
    LONG(TypeSpec.of(ValueClass.LONG, "int64").inSql("bigint").widenedFrom("byte", "short", "integer")),
    /** A signed 32-bit integer, as an {@code Integer}. */
    INTEGER(TypeSpec.of(ValueClass.INTEGER, "int32").inSql("int").widenedFrom("byte", "short")),
    /** A signed 16-bit integer, as a {@code Short}. */
    SHORT(TypeSpec.of(ValueClass.SHORT, "int32 (INTEGER(16,true))")
            .inSql("smallint")
            .widenedFrom("byte")),
    /** A signed 8-bit integer, as a {@code Byte}. */
    BYTE(TypeSpec.of(ValueClass.BYTE, "int32 (INTEGER(8,true))").inSql("tinyint")),
    /** A single-precision number, as a {@code Float}. */
    FLOAT(TypeSpec.of(ValueClass.FLOAT, "float").alsoInSql("real")),
    /** A double-precision number, as a {@code Double}. */
    DOUBLE(TypeSpec.of(ValueClass.DOUBLE, "double").widenedFrom("byte", "short", "integer", "float")),
    /** True or false, as a {@code Boolean}. */
    BOOLEAN(TypeSpec.of(ValueClass.BOOLEAN, "boolean")),
    /** Bytes, as a {@code byte[]}. */
    BINARY(TypeSpec.of(ValueClass.BYTES, "binary")),
    /** A calendar day, as a {@code LocalDate}. */
    DATE(TypeSpec.of(ValueClass.LOCAL_DATE, "int32 (DATE)")),
    /** A point in time, to the microsecond, as an {@code Instant}. */
    TIMESTAMP(TypeSpec.instants(ChronoUnit.MICROS).alsoInSql("timestamp_ltz")),
    /** A wall-clock time in no zone, to the microsecond, as a {@code LocalDateTime}. */
    TIMESTAMP_NTZ(TypeSpec.wallClockTimes(ChronoUnit.MICROS).widenedFrom("date").feature("timestampNtz")),
    /** Semi-structured data. It has no order, and no Java class here. */
    VARIANT(TypeSpec.opaque().feature("variantType")),
    /** The type of a column that holds only nulls. */
    VOID(TypeSpec.opaque());

    private final TypeSpec spec;

    PrimitiveType(TypeSpec spec) {
        this.spec = spec;
    }

    @Override
    public ValueClass valueClass() {
        return spec.valueClass;
    }

    @Override
    public Optional<String> feature() {
        return spec.feature;
    }

    /** The finest unit of a timestamp. Empty for any other type. */
    public Optional<ChronoUnit> timeUnit() {
        return spec.timeUnit;
    }

    /**
     * The leaf that holds the type in Parquet: its physical type and any annotation, as Parquet's schema syntax spells them,
     * such as {@code int32 (DATE)}. Empty if no single leaf does.
     */
    public Optional<String> parquetForm() {
        return spec.parquetForm;
    }

    /** Whether the feature {@code typeWidening} lets a column of this type become one of the other. */
    public boolean widensTo(PrimitiveType wider) {
        return wider.spec.narrowerTypes.contains(toString());
    }

    /** The name in a schema, such as {@code timestamp_ntz}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    TypeSpec spec() {
        return spec;
    }

    /** An enum's own hash code differs between JVMs, which would send equal keys of a shuffle to different places. */
    static int stableHash(DataType type) {
        return type instanceof PrimitiveType primitive ? primitive.name().hashCode() : type.hashCode();
    }
}
