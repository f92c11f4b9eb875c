package dev.deltalog.runtime.internal.footer;

import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.DecimalType;
import dev.deltalog.model.types.PrimitiveType;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** The Delta type of a Parquet leaf, going by its logical type or the older converted type. */
public final class LeafTypes {
    private static final int MAX_PRECISION = 38;
    private static final DecimalType UNSIGNED_LONG = DecimalType.of(20, 0);

    private static final Map<String, PrimitiveType> BY_FORM = Stream.of(PrimitiveType.values())
            .filter(type -> type.parquetForm().isPresent())
            .collect(Collectors.toUnmodifiableMap(
                    type -> type.parquetForm().orElseThrow(), type -> type, (first, later) -> first));

    private LeafTypes() {}

    /** Null if Delta has no such type. */
    public static @Nullable DataType of(SchemaElement leaf) {
        Type stored = leaf.getType();
        return switch (annotation(leaf)) {
            case "" -> plain(stored);
            case "STRING", "UTF8", "ENUM", "JSON" -> stored == Type.BYTE_ARRAY ? PrimitiveType.STRING : null;
            case "BSON" -> stored == Type.BYTE_ARRAY ? PrimitiveType.BINARY : null;

            case "INT_8" -> stored == Type.INT32 ? PrimitiveType.BYTE : null;
            case "INT_16", "UINT_8" -> stored == Type.INT32 ? PrimitiveType.SHORT : null;
            case "INT_32", "UINT_16" -> stored == Type.INT32 ? PrimitiveType.INTEGER : null;
            case "UINT_32" -> stored == Type.INT32 ? PrimitiveType.LONG : null;
            case "INT_64" -> stored == Type.INT64 ? PrimitiveType.LONG : null;
            case "UINT_64" -> stored == Type.INT64 ? UNSIGNED_LONG : null;
            case "TIMESTAMP_MILLIS", "TIMESTAMP_MICROS" -> timestamp(leaf, ChronoUnit.MICROS);
            case "TIMESTAMP_NANOS" -> timestamp(leaf, ChronoUnit.NANOS);
            case "DECIMAL" -> decimal(leaf);
            case "UNKNOWN" -> PrimitiveType.VOID;
            default -> declared(stored, annotation(leaf));
        };
    }

    /**
     * The name of a leaf's or a group's annotation, or nothing. Names, unlike accessors, do not depend on the version of
     * parquet-java. A logical type that it does not know leaves the field plain, as it does for its own readers.
     */
    static String annotation(SchemaElement element) {
        LogicalType logical = element.getLogicalType();
        if (logical == null || logical.getSetField() == null) {
            ConvertedType converted = element.getConverted_type();
            return converted == null ? "" : converted.name();
        }
        if (logical.isSetINTEGER()) {
            return (logical.getINTEGER().isIsSigned() ? "INT_" : "UINT_")
                    + logical.getINTEGER().getBitWidth();
        }
        return logical.isSetTIMESTAMP()
                ? "TIMESTAMP_" + logical.getTIMESTAMP().getUnit().getSetField()
                : logical.getSetField().name();
    }

    static boolean isUnsigned(SchemaElement leaf) {
        return annotation(leaf).startsWith("UINT_");
    }

    static ChronoUnit timeUnit(SchemaElement timestamp) {
        return ChronoUnit.valueOf(annotation(timestamp).substring("TIMESTAMP_".length()));
    }

    private static DataType plain(Type stored) {
        return switch (stored) {
            case BOOLEAN -> PrimitiveType.BOOLEAN;
            case INT32 -> PrimitiveType.INTEGER;
            case INT64 -> PrimitiveType.LONG;
            case INT96 -> PrimitiveType.TIMESTAMP;
            case FLOAT -> PrimitiveType.FLOAT;
            case DOUBLE -> PrimitiveType.DOUBLE;
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> PrimitiveType.BINARY;
        };
    }

    /** The type whose entry has this form. */
    private static @Nullable DataType declared(Type stored, String annotation) {
        String physical =
                stored == Type.BYTE_ARRAY ? "binary" : String.valueOf(stored).toLowerCase(Locale.ROOT);
        return BY_FORM.get(physical + " (" + annotation + ")");
    }

    private static @Nullable DataType timestamp(SchemaElement leaf, ChronoUnit unit) {
        LogicalType logical = leaf.getLogicalType();
        boolean local = logical != null
                && logical.isSetTIMESTAMP()
                && !logical.getTIMESTAMP().isIsAdjustedToUTC();
        return declared(leaf.getType(), "TIMESTAMP(" + unit.name() + "," + !local + ")");
    }

    private static @Nullable DataType decimal(SchemaElement leaf) {
        LogicalType logical = leaf.getLogicalType();
        boolean isLogical = logical != null && logical.isSetDECIMAL();
        int precision = isLogical ? logical.getDECIMAL().getPrecision() : leaf.getPrecision();
        int scale = isLogical ? logical.getDECIMAL().getScale() : leaf.getScale();
        boolean valid = precision > 0 && precision <= MAX_PRECISION && scale >= 0 && scale <= precision;
        return valid ? DecimalType.of(precision, scale) : null;
    }
}
