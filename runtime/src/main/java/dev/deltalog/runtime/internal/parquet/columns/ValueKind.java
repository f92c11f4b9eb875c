package dev.deltalog.runtime.internal.parquet.columns;

import dev.deltalog.runtime.internal.parquet.format.Field;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/** What a leaf holds, going by its physical type and by its logical type or the older converted type. */
public enum ValueKind {
    BOOLEAN,
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    STRING,
    DECIMAL,
    DATE,
    TIMESTAMP,
    /** Bytes without an annotation, which could be anything. */
    BYTES,
    OTHER;

    public static ValueKind of(Field field) {
        SchemaElement element = field.element();
        if (!field.isLeaf()) {
            return OTHER;
        }
        if (element.isSetLogicalType()) {
            return of(element.getLogicalType(), element.getType());
        }
        return element.isSetConverted_type()
                ? of(element.getConverted_type(), element.getType())
                : of(element.getType());
    }

    private static ValueKind of(LogicalType logical, Type stored) {
        if (logical.isSetINTEGER()) {
            return logical.getINTEGER().isIsSigned() ? of(stored) : OTHER;
        }
        if (logical.isSetTIMESTAMP()) {
            return TIMESTAMP;
        }
        return logical.isSetSTRING() ? STRING : logical.isSetDECIMAL() ? DECIMAL : logical.isSetDATE() ? DATE : OTHER;
    }

    private static ValueKind of(ConvertedType converted, Type stored) {
        return switch (converted) {
            case UTF8 -> STRING;
            case DECIMAL -> DECIMAL;
            case DATE -> DATE;
            case TIMESTAMP_MILLIS, TIMESTAMP_MICROS -> TIMESTAMP;
            case INT_8, INT_16, INT_32, INT_64 -> of(stored);
            default -> OTHER;
        };
    }

    private static ValueKind of(Type stored) {
        return switch (stored) {
            case BOOLEAN -> BOOLEAN;
            case INT32 -> INT;
            case INT64 -> LONG;
            case FLOAT -> FLOAT;
            case DOUBLE -> DOUBLE;
            case INT96 -> TIMESTAMP;
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> BYTES;
        };
    }
}
