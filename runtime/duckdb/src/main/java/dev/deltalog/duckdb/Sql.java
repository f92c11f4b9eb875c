package dev.deltalog.duckdb;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;

/** Pieces of DuckDB's SQL. Every name, value and path enters a statement through here, and so stays text. */
final class Sql {
    private Sql() {}

    static String name(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** A NUL character would end the statement. */
    static String text(String text) {
        String quoted = "'" + text.replace("'", "''") + "'";
        return text.indexOf(0) < 0 ? quoted : "(" + quoted.replace("\0", "' || chr(0) || '") + ")";
    }

    /** DuckDB takes a path to read for a pattern. */
    static String pathToRead(java.nio.file.Path file) {
        return text(file.toString().replace("[", "[[]").replace("*", "[*]").replace("?", "[?]"));
    }

    static String call(String function, String... arguments) {
        return function + "(" + String.join(", ", arguments) + ")";
    }

    static String cast(String value, String type) {
        return "CAST(" + value + " AS " + type + ")";
    }

    static String choice(String condition, String then, String otherwise) {
        return "CASE WHEN " + condition + " THEN " + then + " ELSE " + otherwise + " END";
    }

    /** Fails the statement when it is evaluated. */
    static String failure(String message) {
        return call("error", text(message));
    }

    /** The field at a path of structs, where the first name is a column's. */
    static String field(List<String> path) {
        return path.stream().skip(1).reduce(name(path.get(0)), Sql::field);
    }

    static String field(String struct, String name) {
        return call("struct_extract", struct, text(name));
    }

    static String list(Stream<String> items) {
        return items.collect(joining(", "));
    }

    /** Bytes that sort as the values do. Unlike a hash, they tell a null struct or list from one that holds nulls. */
    static String sortKey(Stream<String> values) {
        return call("create_sort_key", list(values.map(value -> value + ", 'ASC NULLS FIRST'")));
    }
}
