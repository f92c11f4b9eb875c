package dev.deltalog.interop.engines;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;

/** Columns in Spark's SQL, each on a line as {@code name | type | value | value}. Rows take the values and a null in turn. */
record Columns(List<List<String>> lines) {
    static Columns of(String text) {
        return new Columns(
                text.lines().map(line -> List.of(line.split(" \\| "))).toList());
    }

    String names() {
        return lines.stream().map(line -> line.get(0)).collect(joining(", "));
    }

    String create(String clauses) {
        return lines.stream()
                .map(line -> line.get(0) + " " + line.get(1))
                .collect(joining(", ", "CREATE TABLE $t (id BIGINT, ", ") USING delta " + clauses));
    }

    /** Twelve rows in one file for each partition. Every insert has the same values, with other ids. */
    String insert(int firstId) {
        return lines.stream()
                .map(line -> Stream.concat(line.stream().skip(2), Stream.of("NULL"))
                        .map(value -> "CAST(" + value + " AS "
                                + line.get(1).replaceAll("(VAR)?CHAR\\(\\d+\\)", "STRING") + ")")
                        .collect(joining(", ", "array(", ")[id % " + (line.size() - 1) + "]")))
                .collect(joining(", ", "INSERT INTO $t SELECT id + " + firstId + ", ", " FROM range(0, 12, 1, 1)"));
    }
}
