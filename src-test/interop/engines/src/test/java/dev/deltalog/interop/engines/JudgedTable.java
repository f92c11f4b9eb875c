package dev.deltalog.interop.engines;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.duckdb.Optimize;
import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.FileLocations;
import dev.deltalog.runtime.Scan;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.maintenance.RewritePlanner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.LocalInputFile;
import org.apache.spark.sql.Row;
import org.assertj.core.api.SoftAssertions;
import scala.jdk.javaapi.CollectionConverters;

/** A table with a column {@code id}, which Spark writes. What Spark reads from it judges the view and the rewritten files. */
record JudgedTable(Path root) {
    JudgedTable write(String... statements) {
        Twins.write(root, statements);
        return this;
    }

    JudgedTable writeWith(Map<String, String> settings, String... statements) {
        settings.forEach(Spark.SESSION.conf()::set);
        try {
            return write(statements);
        } finally {
            settings.keySet().forEach(Spark.SESSION.conf()::unset);
        }
    }

    DeltaLog log() {
        return DeltaLog.forTable(new Configuration(), root.toString());
    }

    Scan scan() {
        return log().snapshot().scan();
    }

    List<AddFile> files() {
        try (Stream<AddFile> files = log().snapshot().files()) {
            return files.toList();
        }
    }

    ParquetMetadata footer(AddFile file) throws IOException {
        Path location = Path.of(
                FileLocations.resolve(log().getTableRoot(), file).toUri().getPath());
        try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(location))) {
            return reader.getFooter();
        }
    }

    /** Rewrites every file. Before and after, the view has Spark's rows, and Spark reads the same values and row ids. */
    void assertViewAndOptimizeAgree() {
        String query = log().snapshot().getFeatures().isActive("rowTracking")
                ? "SELECT *, _metadata.row_id AS `#id`, _metadata.row_commit_version AS `#version` FROM $t"
                : "SELECT * FROM $t";
        List<String> before = cells(Spark.rows(root, query));
        List<String> rows = before.stream().filter(cell -> !cell.contains(" #")).toList();
        List<String> oldPaths = files().stream().map(AddFile::getPath).toList();
        assertThat(rows).isNotEmpty();
        assertSame("the view", rows, cells(DuckDb.rows(scan())));

        Optimize.plan(RewritePlanner.of(log().snapshot()).purgingAll()).apply();

        assertThat(files()).map(AddFile::getPath).doesNotContainAnyElementsOf(oldPaths);
        assertSame("Spark after optimize", before, cells(Spark.rows(root, query)));
        assertSame("the view after optimize", rows, cells(DuckDb.rows(scan())));
    }

    void assertViewAgreesAt(long version) {
        assertSame(
                "the view at version " + version,
                cells(Spark.rows(root, "SELECT * FROM $t VERSION AS OF " + version)),
                cells(DuckDb.rows(log().snapshotAt(version).scan())));
    }

    /** Spark evaluates the conditions on every row, so that no statistics have a part in what is expected. */
    void assertFilteredViewsAgree(String... conditions) {
        List<Row> truth = Spark.rows(root, "SELECT " + String.join(", ", conditions) + ", id FROM $t");
        SoftAssertions softly = new SoftAssertions();
        for (int i = 0; i < conditions.length; i++) {
            int column = i;
            softly.assertThatCode(() -> assertThat(DuckDb.rows(
                                    scan().filter(Expressions.parse(conditions[column])),
                                    field -> field.name().equals("id")))
                            .map(row -> row.getLong(0))
                            .containsExactlyInAnyOrderElementsOf(truth.stream()
                                    .filter(row -> Boolean.TRUE.equals(row.get(column)))
                                    .map(row -> row.getLong(conditions.length))
                                    .toList()))
                    .as(conditions[i])
                    .doesNotThrowAnyException();
        }
        softly.assertAll();
    }

    /** Names only the cells that differ, as the tables are wide. */
    private static void assertSame(String what, List<String> expected, List<String> found) {
        assertThat(found.stream().filter(cell -> !expected.contains(cell)))
                .as(
                        "%s, which lacks %s",
                        what,
                        expected.stream().filter(cell -> !found.contains(cell)).toList())
                .isEmpty();
        assertThat(found).as(what).isEqualTo(expected);
    }

    /** Each value with its row's id and its column's name. */
    static List<String> cells(List<Row> rows) {
        List<String> cells = new ArrayList<>();
        for (Row row : rows) {
            for (String name : row.schema().fieldNames()) {
                cells.add(row.<Object>getAs("id") + " " + name + " = " + text(row.getAs(name)));
            }
        }
        return cells.stream().sorted().toList();
    }

    private static String text(Object value) {
        if (value instanceof Row row) {
            return IntStream.range(0, row.length())
                    .mapToObj(i -> row.schema().fieldNames()[i] + ": " + text(row.get(i)))
                    .collect(joining(", ", "(", ")"));
        }
        if (value instanceof scala.collection.Seq<?> elements) {
            return CollectionConverters.asJava(elements).stream()
                    .map(JudgedTable::text)
                    .collect(joining(", ", "[", "]"));
        }
        if (value instanceof scala.collection.Map<?, ?> map) {
            return CollectionConverters.asJava(map).entrySet().stream()
                    .map(entry -> text(entry.getKey()) + ": " + text(entry.getValue()))
                    .sorted()
                    .collect(joining(", ", "{", "}"));
        }
        if (value instanceof byte[] bytes) {
            return "0x" + HexFormat.of().formatHex(bytes);
        }
        return value instanceof String string ? "'" + string + "'" : String.valueOf(value);
    }
}
