package dev.deltalog.interop.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.maintenance.Convert;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** The evidence for {@code TrustedWriter}: random rows go through real writers, and what we log must be true of them. */
@EnabledIfEnvironmentVariable(named = "DELTALOG_PYTHON", matches = ".+", disabledReason = "run under .ci/with-python")
class FooterWritersTest {
    private static final String ALL = " decimals floats integers nulls strings times";

    @TempDir
    Path folder;

    @Test
    void whatWeLogIsTrueOfTheRows() throws IOException, InterruptedException {
        Python.run(folder, "DELTALOG_PYTHON", "write", "new", "pyarrow", "duckdb", "deltars", "polars", "fastparquet");
        Python.run(folder, "DELTALOG_OLD_PYTHON", "write", "old", "pyarrow", "duckdb");
        Path source = folder.resolve("new/duckdb");
        copyWithParquetJava(source, Files.createDirectory(folder.resolve("new/java")));
        copyWithSpark(source, folder.resolve("new/spark"));
        Map<String, String> kinds = new TreeMap<>(Map.of("new/polars", "", "new/fastparquet", ""));
        Stream.of("new/pyarrow", "old/pyarrow", "new/duckdb", "new/deltars", "new/java", "new/spark")
                .forEach(trusted -> kinds.put(trusted, ALL));
        // This version does not declare the order of its strings.
        kinds.put("old/duckdb", ALL.replace(" strings", ""));

        for (String table : kinds.keySet()) {
            Convert.plan(
                            DeltaLog.forTable(
                                    new Configuration(), folder.resolve(table).toString()),
                            StructType.of())
                    .apply();
        }

        assertThat(Python.run(
                        folder,
                        "DELTALOG_PYTHON",
                        Stream.concat(Stream.of("judge"), kinds.keySet().stream())
                                .toArray(String[]::new)))
                .containsExactlyElementsOf(kinds.keySet().stream()
                        .map(table -> table + ":" + kinds.get(table))
                        .toList());
        // Spark answers the first query from the log, if the log has every bound.
        for (String extremes : List.of("min(id), max(id), min(i32), max(i32)", "min(level), max(level), min(d38)")) {
            Object ofRows = Spark.rows(source, "SELECT " + extremes + " FROM $t WHERE rand() < 2 AND id + 1 > 0");
            for (String table : List.of("new/duckdb", "new/polars")) {
                assertThat(Spark.rows(folder.resolve(table), "SELECT " + extremes + " FROM $t"))
                        .as(table)
                        .isEqualTo(ofRows);
            }
        }
    }

    private static void copyWithSpark(Path source, Path target) {
        // The default, INT96, has no bounds to check.
        String timestamps = "spark.sql.parquet.outputTimestampType";
        Spark.SESSION.conf().set(timestamps, "TIMESTAMP_MICROS");
        try {
            Spark.SESSION
                    .read()
                    .parquet(source.toString())
                    .write()
                    .option("maxRecordsPerFile", 3000)
                    .option("parquet.block.size", 50_000)
                    .option("parquet.page.row.count.limit", 100)
                    .parquet(target.toString());
        } finally {
            Spark.SESSION.conf().unset(timestamps);
        }
    }

    private static void copyWithParquetJava(Path source, Path target) throws IOException {
        for (int seed = 0; Files.exists(source.resolve(seed + ".parquet")); seed++) {
            var file = new org.apache.hadoop.fs.Path(
                    source.resolve(seed + ".parquet").toUri());
            try (ParquetReader<Group> reader =
                    ParquetReader.builder(new GroupReadSupport(), file).build()) {
                Group row = reader.read();
                try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(
                                new LocalOutputFile(target.resolve(file.getName())))
                        .withType((MessageType) row.getType())
                        .withWriterVersion(seed % 3 == 0 ? WriterVersion.PARQUET_2_0 : WriterVersion.PARQUET_1_0)
                        .withRowGroupRowCountLimit(700)
                        .withPageRowCountLimit(100)
                        .build()) {
                    for (; row != null; row = reader.read()) {
                        writer.write(row);
                    }
                }
            }
        }
    }
}
