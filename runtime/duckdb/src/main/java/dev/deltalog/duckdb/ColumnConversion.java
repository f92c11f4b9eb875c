package dev.deltalog.duckdb;

import static dev.deltalog.duckdb.Sql.call;
import static dev.deltalog.duckdb.Sql.cast;
import static dev.deltalog.duckdb.Sql.choice;

import dev.deltalog.model.types.ArrayType;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.IntervalType;
import dev.deltalog.model.types.MapType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.model.types.UnknownType;
import dev.deltalog.model.types.ValueClass;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns one column, as some files hold it, into the table's present type and names.
 *
 * @param column the logical name, for messages
 */
record ColumnConversion(String column, RowForm form, boolean hasLegacyCalendar) {
    private static final Pattern CHAR = Pattern.compile("char\\((\\d+)\\)");

    /** Why DuckDB cannot give a column as Spark would. A collation matters only where strings are compared. */
    static Optional<String> obstacle(StructField field, RowForm form) {
        return (form == RowForm.LOGICAL && field.isCollated()
                ? Optional.of("a collation")
                : obstacle(field.getType().storedAs(), form));
    }

    private static Optional<String> obstacle(DataType type, RowForm form) {
        if (type instanceof StructType struct) {
            return form.fieldsOf(struct).findAny().isEmpty()
                    ? Optional.of("an empty struct")
                    : form.fieldsOf(struct)
                            .flatMap(field -> obstacle(field, form).stream())
                            .findFirst();
        }
        if (type instanceof ArrayType array) {
            return obstacle(array.getElementType().storedAs(), form);
        }
        if (type instanceof MapType map) {
            return obstacle(map.getKeyType().storedAs(), form)
                    .or(() -> obstacle(map.getValueType().storedAs(), form));
        }
        return Scalars.typeName(type).isPresent() ? Optional.empty() : Optional.of("the type " + type);
    }

    /** @param held the type in the files, or null if they lack the column */
    String convert(String value, @Nullable DataType held, DataType declared, int depth) {
        DataType wanted = declared.storedAs();
        String variable = "part" + depth;
        boolean isAbsent = held == null || held == PrimitiveType.VOID;
        String converted;
        if (wanted instanceof StructType struct) {
            StructType present = held instanceof StructType fields ? fields : StructType.of();
            converted = choice(
                    value + " IS NULL",
                    "NULL",
                    call(
                            "struct_pack",
                            Sql.list(form.fieldsOf(struct)
                                    .map(field -> Sql.name(form.nameOf(field)) + " := "
                                            + present.field(field.getName())
                                                    .map(stored -> convert(
                                                            Sql.field(value, stored.physicalName()),
                                                            stored.getType(),
                                                            field.getType(),
                                                            depth))
                                                    .orElseGet(() -> convert("NULL", null, field.getType(), depth))))));
        } else if (wanted instanceof ArrayType array) {
            converted = held instanceof ArrayType stored
                    ? each(
                            value,
                            variable,
                            convert(variable, stored.getElementType(), array.getElementType(), depth + 1))
                    : choice("true", "NULL", "[" + convert("NULL", null, array.getElementType(), depth) + "]");
        } else if (wanted instanceof MapType map) {
            converted = held instanceof MapType stored
                    ? call(
                            "map_from_entries",
                            each(
                                    call("map_entries", value),
                                    variable,
                                    call(
                                            "row",
                                            convert(
                                                    Sql.field(variable, "key"),
                                                    stored.getKeyType(),
                                                    map.getKeyType(),
                                                    depth + 1),
                                            convert(
                                                    Sql.field(variable, "value"),
                                                    stored.getValueType(),
                                                    map.getValueType(),
                                                    depth + 1))))
                    : choice(
                            "true",
                            "NULL",
                            call(
                                    "map",
                                    "[" + convert("NULL", null, map.getKeyType(), depth) + "]",
                                    "[" + convert("NULL", null, map.getValueType(), depth) + "]"));
        } else {
            String typeName = Scalars.typeName(wanted).orElseThrow();
            converted = cast(isAbsent ? "NULL" : scalar(value, Objects.requireNonNull(held), wanted), typeName);
        }
        return form == RowForm.LOGICAL ? asDeclared(converted, declared) : converted;
    }

    static String each(String list, String variable, String result) {
        return call("list_transform", list, "lambda " + variable + ": " + result);
    }

    private String scalar(String stored, DataType held, DataType wanted) {
        String value = hasLegacyCalendar ? unlessShifted(stored, held) : stored;
        if (wanted.valueClass() == ValueClass.INSTANT || wanted.valueClass() == ValueClass.LOCAL_DATE_TIME) {
            // DuckDB takes INT96 for a wall-clock time, and its own cast would go by the connection's zone.
            String typeName = Scalars.typeName(wanted).orElseThrow();
            String sameCount = choice(
                    call("isinf", value),
                    cast(value, typeName),
                    Scalars.fromMicroseconds(call("epoch_us", value), wanted));
            return choice(
                    call("typeof", stored) + " = " + call("typeof", cast("NULL", typeName)),
                    cast(value, typeName),
                    sameCount);
        }
        if (held == PrimitiveType.BINARY && wanted == PrimitiveType.STRING) {
            return call("decode", value);
        }
        return held == PrimitiveType.STRING && wanted == PrimitiveType.BINARY ? call("encode", value) : value;
    }

    /** Converting such a value takes the rules of the writer's zone as Java 7 had them. */
    private String unlessShifted(String value, DataType held) {
        String isEarly = held == PrimitiveType.DATE
                ? value + " < DATE '1582-10-15'"
                : held == PrimitiveType.TIMESTAMP
                        ? call("epoch_us", value) + " < epoch_us(DATE '1900-01-02')"
                        : "false";
        return choice(
                isEarly,
                Sql.failure(
                        "Column '" + column + "' has a date before 1582-10-15 or a timestamp before 1900 in a file"
                                + " of Spark's legacy calendar, which DuckDB cannot convert. Let Spark rewrite it with the rebase modes CORRECTED"),
                value);
    }

    private static String asDeclared(String value, DataType declared) {
        if (declared instanceof IntervalType interval) {
            return call(
                    interval.canonical().equals(IntervalType.YEAR_TO_MONTH) ? "to_months" : "to_microseconds", value);
        }
        Matcher padded = CHAR.matcher(declared instanceof UnknownType unknown ? unknown.getName() : "");
        return padded.matches() ? padded(value, padded.group(1)) : value;
    }

    /** Unlike {@code rpad}, this cuts nothing off. */
    private static String padded(String value, String length) {
        return "(" + value + " || repeat(' ', " + length + " - length(" + value + ")))";
    }
}
