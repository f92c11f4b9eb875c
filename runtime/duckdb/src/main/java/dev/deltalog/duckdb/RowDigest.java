package dev.deltalog.duckdb;

import dev.deltalog.model.types.ArrayType;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.MapType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.model.types.ValueClass;
import java.math.BigInteger;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What some rows come to, whatever their order.
 *
 * @param negativeZeros counted apart, since DuckDB hashes, sorts and dictionary-encodes -0.0 as 0.0
 */
record RowDigest(long rows, BigInteger hash, long negativeZeros) {
    static final int AGGREGATES = 3;

    /** The aggregates over columns of these names and types. */
    static String aggregates(List<StructField> columns, RowForm form) {
        String zeros = negativeZerosOf(columns.stream(), field -> Sql.name(form.nameOf(field)), form, 0);
        String values = Sql.list(columns.stream().map(field -> {
            String column = Sql.name(form.nameOf(field));
            return field.getType().storedAs().valueClass() == ValueClass.NONE ? Sql.sortKey(Stream.of(column)) : column;
        }));
        // The outer hash keeps a sum from hiding values that changed rows.
        return "count(*), coalesce(sum(hash(hash(" + values + ", " + zeros + "))), 0), coalesce(sum(" + zeros + "), 0)";
    }

    private static String negativeZerosOf(
            Stream<StructField> fields, Function<StructField, String> valueOf, RowForm form, int depth) {
        return sum(fields.map(
                field -> negativeZerosIn(valueOf.apply(field), field.getType().storedAs(), form, depth)));
    }

    private static String negativeZerosIn(String value, DataType type, RowForm form, int depth) {
        if (type instanceof StructType struct) {
            return negativeZerosOf(form.fieldsOf(struct), field -> Sql.field(value, form.nameOf(field)), form, depth);
        }
        if (type instanceof MapType map) {
            return sum(Stream.of(
                    negativeZerosIn(Sql.call("map_keys", value), ArrayType.of(map.getKeyType()), form, depth),
                    negativeZerosIn(Sql.call("map_values", value), ArrayType.of(map.getValueType()), form, depth)));
        }
        if (type instanceof ArrayType array) {
            String element = "element" + depth;
            String each = negativeZerosIn(element, array.getElementType().storedAs(), form, depth + 1);
            return each.equals("0")
                    ? "0"
                    : Sql.cast("coalesce(list_sum(" + ColumnConversion.each(value, element, each) + "), 0)", "INTEGER");
        }
        return type == PrimitiveType.FLOAT || type == PrimitiveType.DOUBLE
                ? Sql.choice(value + " = 0 AND signbit(" + value + ")", "1", "0")
                : "0";
    }

    /** Halving keeps the expression of a wide table within DuckDB's limit on depth. */
    private static String sum(Stream<String> terms) {
        List<String> left = terms.filter(term -> !term.equals("0")).toList();
        int half = left.size() / 2;
        return half == 0
                ? left.stream().findFirst().orElse("0")
                : "(" + sum(left.stream().limit(half)) + " + "
                        + sum(left.stream().skip(half)) + ")";
    }

    /** Takes a row that starts with the aggregates. */
    static RowDigest read(List<@Nullable Object> row) {
        return new RowDigest(
                number(row.get(0)).longValueExact(),
                number(row.get(1)),
                number(row.get(2)).longValueExact());
    }

    private static BigInteger number(@Nullable Object value) {
        return new BigInteger(String.valueOf(value));
    }
}
