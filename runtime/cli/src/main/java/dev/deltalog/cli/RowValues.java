package dev.deltalog.cli;

import static java.util.stream.Collectors.joining;

import dev.deltalog.duckdb.DuckDbTables;
import dev.deltalog.model.JsonValue;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Blob;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.duckdb.DuckDBStruct;
import org.duckdb.JsonNode;
import org.jspecify.annotations.Nullable;

/** Writes the values of {@link QueryRows} as JSON, and for people. */
final class RowValues {
    /** A date or a timestamp as DuckDB writes it, in UTC. */
    private static final Pattern DATE = Pattern.compile("(\\d+)-(\\d\\d)-(\\d\\d)( \\(BC\\))?(?: ([\\d:.]+)(\\+00)?)?");

    private RowValues() {}

    static String jsonObject(List<String> names, List<? extends @Nullable Object> values) {
        StringJoiner members = new StringJoiner(",", "{", "}");
        for (int i = 0; i < names.size(); i++) {
            members.add(JsonValue.of(names.get(i)) + ":" + json(values.get(i)));
        }
        return members.toString();
    }

    /** A cell of a table. An empty one would vanish, and the text NULL would pass for null. */
    static String text(@Nullable Object value) {
        String text = value == null ? "NULL" : unquoted(value);
        return text.isBlank() || "NULL".equals(value) ? "'" + text + "'" : text;
    }

    private static String json(@Nullable Object value) {
        if (value == null) {
            return "null";
        }
        boolean isBare = value instanceof Boolean
                || (value instanceof Number number && Double.isFinite(number.doubleValue()))
                || value instanceof Array
                || value instanceof DuckDBStruct
                || value instanceof Map;
        return isBare ? unquoted(value) : JsonValue.of(unquoted(value)).toString();
    }

    private static String unquoted(Object value) {
        try {
            if (value instanceof BigDecimal decimal) {
                return decimal.toPlainString();
            } else if (value instanceof JsonNode date) {
                return iso(date.toString().replace("\"", ""));
            } else if (value instanceof Blob blob) {
                return Base64.getEncoder().encodeToString(blob.getBytes(1, (int) blob.length()));
            } else if (value instanceof Array list) {
                return Arrays.stream((Object[]) list.getArray())
                        .map(RowValues::json)
                        .collect(joining(",", "[", "]"));
            } else if (value instanceof DuckDBStruct struct) {
                return unquoted(struct.getMap());
            } else if (value instanceof Map<?, ?> map) {
                return jsonObject(
                        map.keySet().stream().map(RowValues::unquoted).toList(), new ArrayList<>(map.values()));
            }
            return value.toString();
        } catch (SQLException e) {
            throw DuckDbTables.explain(e);
        }
    }

    /** DuckDB's {@code infinity} and {@code -infinity} stay as they are. */
    private static String iso(String text) {
        Matcher parts = DATE.matcher(text);
        if (!parts.matches()) {
            return text;
        }
        int year = Integer.parseInt(parts.group(1));
        return LocalDate.of(
                        parts.group(4) == null ? year : 1 - year,
                        Integer.parseInt(parts.group(2)),
                        Integer.parseInt(parts.group(3)))
                + (parts.group(5) == null ? "" : "T" + parts.group(5))
                + (parts.group(6) == null ? "" : "Z");
    }
}
