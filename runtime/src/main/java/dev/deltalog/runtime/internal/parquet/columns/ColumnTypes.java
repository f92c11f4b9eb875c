package dev.deltalog.runtime.internal.parquet.columns;

import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.StringMap;
import java.util.List;

/** The stored form of each type that a schema may use. */
public final class ColumnTypes {
    public static final ColumnType<String> STRING = new Scalar<>(Scalar.Kind.STRING);
    public static final ColumnType<Boolean> BOOLEAN = new Scalar<>(Scalar.Kind.BOOLEAN);
    public static final ColumnType<Integer> INT = new Scalar<>(Scalar.Kind.INT);
    public static final ColumnType<Long> LONG = new Scalar<>(Scalar.Kind.LONG);
    public static final ColumnType<Double> DOUBLE = new Scalar<>(Scalar.Kind.DOUBLE);
    public static final ColumnType<StringMap> STRING_MAP = new StringMapType();

    /** A string that holds JSON. */
    public static final ColumnType<String> JSON_TEXT = new Scalar<>(Scalar.Kind.JSON_TEXT);

    /** Free-form JSON has no columns of its own, and is stored as its text. */
    public static final ColumnType<JsonObject> JSON_OBJECT = new Scalar<>(Scalar.Kind.JSON_OBJECT);

    public static final ColumnType<JsonValue> JSON_VALUE = new Scalar<>(Scalar.Kind.JSON_VALUE);

    private ColumnTypes() {}

    public static <T> ColumnType<List<T>> listOf(ColumnType<T> element) {
        return new ListType<>(element);
    }
}
