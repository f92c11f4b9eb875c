package dev.deltalog.runtime.internal.parquet.columns;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.runtime.internal.parquet.format.ColumnCursor;
import dev.deltalog.runtime.internal.parquet.format.Field;
import dev.deltalog.runtime.internal.parquet.format.ParquetFormatException;
import java.util.Locale;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** A type that is stored in one leaf column. Numbers may be stored narrower or wider than declared, as long as each one fits. */
final class Scalar<T> implements ColumnType<T> {
    enum Kind {
        STRING,
        BOOLEAN,
        INT,
        LONG,
        FLOAT,
        DOUBLE,
        BYTES,
        JSON_TEXT,
        JSON_OBJECT,
        JSON_VALUE
    }

    private final Kind kind;

    Scalar(Kind kind) {
        this.kind = kind;
    }

    @Override
    public ColumnReader<T> open(Scope scope, Field field) {
        Type stored = field.element().getType();
        if (!field.isLeaf() || field.repetition() != scope.parent().repetition() || !accepts(stored)) {
            return new TypeMismatch<>(scope, field, kind.name().toLowerCase(Locale.ROOT));
        }
        return new LeafColumn<T>(scope, field) {
            @Override
            @SuppressWarnings("unchecked") // ColumnTypes pairs each kind with its Java type.
            protected T value(ColumnCursor at) {
                return (T) Scalar.this.read(at, stored);
            }

            @Override
            protected void values(ColumnCursor at, long firstRow, @Nullable Object[] into, int place, int count) {
                if (kind == Kind.STRING || kind == Kind.JSON_TEXT) {
                    at.readStrings(into, place, count);
                } else if (kind == Kind.LONG && stored == Type.INT64) {
                    at.readLongs(into, place, count);
                } else {
                    super.values(at, firstRow, into, place, count);
                }
            }
        };
    }

    @Override
    public Sink<T> create(Group parent, String name) {
        return ScalarSink.create(kind, parent, name);
    }

    private boolean accepts(Type stored) {
        return switch (kind) {
            case STRING, JSON_TEXT, JSON_OBJECT, JSON_VALUE -> stored == Type.BYTE_ARRAY;
            case BYTES -> stored == Type.BYTE_ARRAY || stored == Type.FIXED_LEN_BYTE_ARRAY;
            case BOOLEAN -> stored == Type.BOOLEAN;
            case INT, LONG -> stored == Type.INT32 || stored == Type.INT64;
            case FLOAT, DOUBLE -> stored == Type.FLOAT || stored == Type.DOUBLE;
        };
    }

    private Object read(ColumnCursor at, Type stored) {
        return switch (kind) {
            case STRING, JSON_TEXT -> at.readString();
            case BOOLEAN -> at.readBoolean();
            case INT -> stored == Type.INT32 ? at.readInt() : narrow(at.readLong());
            case LONG -> stored == Type.INT64 ? at.readLong() : (long) at.readInt();
            case BYTES -> at.readBytes();
            case FLOAT -> stored == Type.FLOAT ? at.readFloat() : narrow(at.readDouble());
            case DOUBLE -> stored == Type.DOUBLE ? at.readDouble() : (double) at.readFloat();
            case JSON_OBJECT, JSON_VALUE -> parse(at.readString());
        };
    }

    private static int narrow(long value) {
        if (value != (int) value) {
            throw new ParquetFormatException(value + " is out of range for an int");
        }
        return (int) value;
    }

    private static float narrow(double value) {
        if (Double.isFinite(value) && Float.isInfinite((float) value)) {
            throw new ParquetFormatException(value + " is out of range for a float");
        }
        return (float) value;
    }

    private Object parse(String json) {
        try {
            return kind == Kind.JSON_OBJECT ? JsonObject.parse(json) : JsonValue.parse(json);
        } catch (DeltaLogException e) {
            throw new ParquetFormatException(String.valueOf(e.getMessage()));
        }
    }
}
