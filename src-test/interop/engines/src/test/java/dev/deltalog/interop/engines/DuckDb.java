package dev.deltalog.interop.engines;

import static java.util.stream.Collectors.joining;

import dev.deltalog.duckdb.DuckDbTables;
import dev.deltalog.runtime.Scan;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Struct;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.GenericRowWithSchema;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.YearMonthIntervalType;
import scala.jdk.javaapi.CollectionConverters;

/** Reads a view into the classes that Spark returns. Each scalar travels as text, since JDBC moves early times to another calendar. */
public final class DuckDb {
    private static final Connection CONNECTION = DuckDbTables.connect();

    private DuckDb() {}

    public static List<Row> rows(Scan scan) {
        return rows(scan, column -> true);
    }

    /** The rows of a scan, with only some of the top-level columns. */
    public static List<Row> rows(Scan scan, Predicate<StructField> wanted) {
        StructType schema =
                (StructType) DataType.fromJson(scan.getSnapshot().getSchema().toJson());
        StructType columns =
                new StructType(Stream.of(schema.fields()).filter(wanted).toArray(StructField[]::new));
        try (DuckDbTables tables = DuckDbTables.of(CONNECTION);
                Statement statement = CONNECTION.createStatement()) {
            tables.register("the view", scan);
            List<Row> rows = new ArrayList<>();
            try (ResultSet found =
                    statement.executeQuery("SELECT " + fields("v", columns, 0) + " FROM \"the view\" v")) {
                while (found.next()) {
                    rows.add((Row) decode(found.getObject(1), columns));
                }
            }
            return rows;
        } catch (SQLException e) {
            throw DuckDbTables.explain(e);
        }
    }

    /** The view's columns, each as its name and its type in DuckDB. */
    static List<String> describe(Scan scan) throws SQLException {
        try (DuckDbTables tables = DuckDbTables.of(CONNECTION);
                Statement statement = CONNECTION.createStatement()) {
            tables.register("v", scan);
            List<String> columns = new ArrayList<>();
            try (ResultSet found = statement.executeQuery("DESCRIBE v")) {
                while (found.next()) {
                    columns.add(found.getString(1) + " " + found.getString(2));
                }
            }
            return columns;
        }
    }

    private static String fields(String struct, StructType type, int depth) {
        return Stream.of(type.fields())
                .map(field -> {
                    String name = '"' + field.name().replace("\"", "\"\"") + '"';
                    return name + " := " + encode(struct + "." + name, field.dataType(), depth);
                })
                .collect(joining(", ", "struct_pack(", ")"));
    }

    private static String encode(String value, DataType type, int depth) {
        String item = "item" + depth;
        if (type instanceof StructType struct) {
            return "CASE WHEN %s IS NOT NULL THEN %s END"
                    .formatted(value, struct.isEmpty() ? "{'none': 0}" : fields("(" + value + ")", struct, depth));
        }
        if (type instanceof ArrayType array) {
            return "list_transform(%s, lambda %s: %s)"
                    .formatted(value, item, encode(item, array.elementType(), depth + 1));
        }
        if (type instanceof MapType map) {
            return encode("map_entries(" + value + ")", entries(map), depth);
        }
        String scalar = switch (kind(type)) {
            case "binary" -> "hex(%s)";
            case "date" -> "%s - DATE '1970-01-01'";
            case "timestamp", "timestamp_ntz", "micros" -> "epoch_us(%s)";
            case "months" -> "year(%1$s) * 12 + month(%1$s)";
            default -> "%s";
        };
        return "CAST(" + scalar.formatted(value) + " AS VARCHAR)";
    }

    private static ArrayType entries(MapType map) {
        return new ArrayType(new StructType().add("key", map.keyType()).add("value", map.valueType()), false);
    }

    private static String kind(DataType type) {
        if (type instanceof DayTimeIntervalType) {
            return "micros";
        }
        if (type instanceof YearMonthIntervalType) {
            return "months";
        }
        return type instanceof DecimalType ? "decimal" : type.typeName();
    }

    private static Object decode(Object value, DataType type) throws SQLException {
        if (value == null) {
            return null;
        }
        if (type instanceof StructType struct) {
            Object[] stored = ((Struct) value).getAttributes();
            Object[] fields = new Object[struct.size()];
            for (int i = 0; i < fields.length; i++) {
                fields[i] = decode(stored[i], struct.fields()[i].dataType());
            }
            return new GenericRowWithSchema(fields, struct);
        }
        if (type instanceof ArrayType array) {
            return CollectionConverters.asScala(elements(value, array));
        }
        if (type instanceof MapType map) {
            Map<Object, Object> entries = new LinkedHashMap<>();
            elements(value, entries(map)).forEach(entry -> entries.put(((Row) entry).get(0), ((Row) entry).get(1)));
            return CollectionConverters.asScala(entries);
        }
        return scalar((String) value, type);
    }

    private static List<Object> elements(Object list, ArrayType type) throws SQLException {
        List<Object> elements = new ArrayList<>();
        for (Object element : (Object[]) ((Array) list).getArray()) {
            elements.add(decode(element, type.elementType()));
        }
        return elements;
    }

    private static Object scalar(String text, DataType type) {
        String number = text.replaceAll("-?nan", "NaN").replace("inf", "Infinity");
        return switch (kind(type)) {
            case "boolean" -> Boolean.valueOf(text);
            case "byte", "short", "integer", "long" -> Long.valueOf(text);
            case "float" -> Float.valueOf(number);
            case "double" -> Double.valueOf(number);
            case "decimal" -> new BigDecimal(text);
            case "binary" -> HexFormat.of().parseHex(text);
            case "date" -> LocalDate.ofEpochDay(Long.parseLong(text));
            case "timestamp" -> instant(text);
            case "timestamp_ntz" -> LocalDateTime.ofInstant(instant(text), ZoneOffset.UTC);
            case "micros" -> Duration.of(Long.parseLong(text), ChronoUnit.MICROS);
            case "months" -> Period.ofMonths(Integer.parseInt(text)).normalized();
            default -> text;
        };
    }

    private static Instant instant(String micros) {
        return Instant.EPOCH.plus(Long.parseLong(micros), ChronoUnit.MICROS);
    }
}
