package dev.deltalog.interop.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.FileLocations;
import dev.deltalog.runtime.FileStatistics;
import dev.deltalog.runtime.PartitionValues;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.datafiles.DataFiles;
import dev.deltalog.runtime.maintenance.Convert;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Our conversion against Spark's CONVERT TO DELTA, and the adds of {@link DataFiles} against the rows that Spark finds. */
class ConvertAndRegisterTest {
    private static final List<String> ZONES = List.of("a b", "50%", "12:30");

    private static final String EVERY_TYPE = """
            SELECT id, tinyint(id - 5) AS b, nullif(int(id), 3) AS i, double(if(id = 4, 'NaN', string(id))) AS f,
              CAST(id * 1.01 - 3 AS DECIMAL(9, 2)) AS d9, CAST(id * -1.28 AS DECIMAL(30, 2)) AS d30,
              concat('é', id) AS text, binary(string(id)) AS bytes, id > 2 AS flag, date_from_unix_date(int(id)) AS day,
              timestamp_micros(id * 1500) AS at, timestamp_ntz '2025-03-01 10:00:00.123456' AS wall,
              if(id = 2, NULL, named_struct('x', id, 'deep', named_struct('y', string(id)))) AS s,
              array(id, NULL) AS list, map('k', named_struct('v', id)) AS pairs,
              element_at(array('a b+c', '50%', '12:30', NULL), int(id % 4) + 1) AS zone
            FROM range(0, 12, 1, 1)""";

    @TempDir
    Path folder;

    @Test
    void convertAgreesWithSpark() throws IOException {
        Path original = folder.resolve("original");
        Spark.SESSION.sql(EVERY_TYPE).write().partitionBy("zone").parquet(original.toString());
        Spark.SESSION.conf().set("spark.sql.parquet.writeLegacyFormat", true);
        try {
            Spark.SESSION
                    .sql("SELECT 99L AS id, 1000 AS b, array(7L) AS list, 1.5 AS late, named_struct('z', 1) AS s")
                    .write()
                    .parquet(original.resolve("zone=legacy").toString());
        } finally {
            Spark.SESSION.conf().unset("spark.sql.parquet.writeLegacyFormat");
        }
        Twins twins = Twins.copiedFrom(original, folder);

        Convert.plan(twins.log(), StructType.fromSql("zone STRING")).apply();
        twins.runOnSparks("CONVERT TO DELTA parquet.`" + twins.sparks() + "` PARTITIONED BY (zone STRING)");

        Snapshot ours = twins.log().snapshot();
        Snapshot sparks = twins.sparksLog().snapshot();
        assertThat(ours.getFeatures().getSupported())
                .isEqualTo(sparks.getFeatures().getSupported());
        // Spark merges footers in the order of its listing, so the order of fields is not compared.
        assertThat(leaves(ours.getMetadata().schema(), ""))
                .containsExactlyInAnyOrderElementsOf(leaves(sparks.getMetadata().schema(), ""));
        assertThat(twins.assertSameLiveFiles()).hasSize(5);
        assertThat(twins.assertSame(
                        "SELECT id, b, i, f, d9, d30, text, hex(bytes), flag, day, at, wall, s.x, s.deep, s.z,"
                                + " list, pairs, late, zone FROM $t"))
                .hasSize(13);
        assertThat(twins.assertSame("SELECT id FROM $t WHERE f > 100 OR d30 < -14 OR late IS NOT NULL"))
                .containsExactly("[11]", "[4]", "[99]");
        assertThat(operation(twins.ours())).isEqualTo(operation(twins.sparks()));
        for (AddFile file : live(ours).values()) {
            Map<String, String> stats = flat(file);
            assertThat(flat(live(sparks).get(file.getPath()))).containsAllEntriesOf(stats);
            assertThat(stats).containsKeys("maxValues.b", "nullCount.late", "nullCount.s.deep.y");
        }
        assertThat(flat(live(ours).firstEntry().getValue()))
                .containsKeys("minValues.d9", "maxValues.d30", "maxValues.text", "minValues.day", "maxValues.wall");
        Spark.validate(twins.ours());
    }

    @Test
    void sparkReadsWhatWeRegisterAndWeDescribeWhatSparkWrites() throws IOException {
        Spark.rows(folder, """
                CREATE TABLE $t (id BIGINT NOT NULL, zone STRING, `unit price` DECIMAL(12, 2), at TIMESTAMP,
                  s STRUCT<name: STRING, day: DATE>, tags MAP<STRING, ARRAY<INT>>, v VARIANT)
                USING delta PARTITIONED BY (zone) TBLPROPERTIES ('delta.columnMapping.mode' = 'id',
                  'delta.enableRowTracking' = 'true', 'delta.enableChangeDataFeed' = 'true')""");
        DeltaLog log = DeltaLog.forTable(new Configuration(), folder.toString());
        DataFiles files = DataFiles.of(log.snapshot());
        Transaction append = log.snapshot().newTransaction().rowDutiesMet("changeDataFeed");
        for (String zone : ZONES) {
            write(folder.resolve(zone + "/part 1.parquet"), files.parquetSchema(), 10L * ZONES.indexOf(zone));
            append.add(files.describe(zone + "/part 1.parquet", Map.of("zone", zone)));
        }
        Snapshot registered = append.commit("WRITE").snapshot();

        assertThat(Spark.rows(
                        folder,
                        "SELECT zone, `unit price`, s.name, string(tags), to_json(v), _metadata.row_id FROM $t"
                                + " WHERE `unit price` = 12.34"))
                .singleElement()
                .hasToString("[50%,12.34,n12,{k -> [12]},true,5]");
        assertStatisticsAreOfTheRows(registered);

        // Spark's own files also hold row ids and a change type.
        Spark.rows(folder, "UPDATE $t SET at = NULL WHERE id IN (1, 11, 21)");
        Snapshot updated = log.snapshot();
        assertThat(live(updated).keySet())
                .hasSize(3)
                .doesNotContainAnyElementsOf(live(registered).keySet());
        for (AddFile sparks : live(updated).values()) {
            AddFile ours = files.describe(
                    FileLocations.resolve(log.getTableRoot(), sparks),
                    PartitionValues.of(updated).read(sparks));
            assertThat(ours.getPath()).isEqualTo(sparks.getPath());
            assertThat(ours.getPartitionValues()).isEqualTo(sparks.getPartitionValues());
            assertThat(flat(sparks)).containsAllEntriesOf(flat(ours));
            assertThat(flat(ours)).hasSizeGreaterThan(12);
        }
    }

    @Test
    void sparkReadsAndWritesAConversionWithColumnMapping() {
        Spark.SESSION.sql("""
                SELECT id AS `Order ID`, named_struct('Total (EUR)', id * 2) AS s, array(named_struct('a,b', id)) AS list,
                  int(id % 2) AS `Order Day` FROM range(0, 4, 1, 2)""").write().mode("append").partitionBy("Order Day").parquet(folder.toString());

        Convert.plan(DeltaLog.forTable(new Configuration(), folder.toString()), StructType.fromSql("`Order Day` INT"))
                .apply();
        Spark.rows(folder, "ALTER TABLE $t RENAME COLUMN `Order ID` TO id");
        Spark.rows(folder, "UPDATE $t SET id = 9 WHERE id = 3");

        assertThat(Spark.rows(
                        folder, "SELECT id, s.`Total (EUR)`, list[0].`a,b` FROM $t WHERE `Order Day` = 1 AND id > 0"))
                .map(Row::toString)
                .containsExactlyInAnyOrder("[1,2,1]", "[9,6,3]");
        Spark.validate(folder);
    }

    @Test
    void sparkIgnoresAFilesCopyOfAPartitionColumn() throws IOException {
        Files.createDirectories(folder.resolve("day=2025-02-19 00%3A00%3A00/k="));
        writeRow(
                "day=2025-02-19 00%3A00%3A00/k=/a",
                "optional int64 day (TIMESTAMP(NANOS,false)); optional int32 n = 7;",
                row -> row.append("day", 5L).append("n", 1));

        Convert.plan(
                        DeltaLog.forTable(new Configuration(), folder.toString()),
                        StructType.fromSql("day DATE, k STRING"),
                        Map.of("delta.columnMapping.mode", "name"))
                .apply();

        assertThat(Spark.rows(folder, "SELECT string(day), k, n FROM $t"))
                .singleElement()
                .hasToString("[2025-02-19,null,1]");
    }

    @Test
    void sparkReadsTheTypesOfOtherWriters() throws IOException {
        writeRow(
                "a",
                "optional int32 u (UINT_32); optional int64 w (UINT_64); optional int32 n (UNKNOWN); optional int32 text (UNKNOWN);",
                row -> row.append("u", -1).append("w", -1L));
        writeRow(
                "b",
                "optional int32 u (UINT_32); repeated int32 list; optional binary text (ENUM);",
                row -> row.append("u", 1).append("list", 2).append("text", "x"));

        Convert convert = Convert.plan(DeltaLog.forTable(new Configuration(), folder.toString()), StructType.of());
        convert.apply();

        assertThat(Spark.rows(folder, "SELECT u, w, n, string(list) FROM $t WHERE w > 18446744073709551614 OR u = 1"))
                .map(Row::toString)
                .containsExactlyInAnyOrder("[4294967295,18446744073709551615,null,null]", "[1,null,null,[2]]");
        assertThat(convert.getWarnings()).singleElement().asString().contains("column 'text' has Parquet's null type");
        assertThatThrownBy(() -> Spark.rows(folder, "SELECT text FROM $t")).hasMessageContaining("FAILED_READ_FILE");
    }

    private void writeRow(String name, String fields, UnaryOperator<Group> fill) throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType("message other { " + fields + " }");
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(folder.resolve(name)))
                .withType(schema)
                .build()) {
            writer.write(fill.apply(new SimpleGroup(schema)));
        }
    }

    private void assertStatisticsAreOfTheRows(Snapshot snapshot) {
        List<String> columns = List.of("id", "`unit price`", "at", "s.name", "s.day");
        String aggregates = columns.stream()
                .map(column -> "min(c), max(c), count_if(c IS NULL)".replace("(c", "(" + column))
                .collect(Collectors.joining(", "));
        List<List<Object>> logged = new ArrayList<>();
        for (AddFile file : live(snapshot).values()) {
            FileStatistics stats = FileStatistics.of(snapshot, file).orElseThrow();
            logged.add(columns.stream()
                    .flatMap(column -> Stream.of(stats.min(column), stats.max(column), stats.nullCount(column)))
                    .<Object>map(Optional::orElseThrow)
                    .toList());
        }
        assertThat(Spark.rows(folder, "SELECT " + aggregates + " FROM $t GROUP BY zone"))
                .map(row -> IntStream.range(0, row.length()).mapToObj(row::get).toList())
                .containsExactlyInAnyOrderElementsOf(logged);
    }

    /** Three rows, each in a row group of its own. The first is null but for its id. */
    private static void write(Path file, MessageType schema, long firstId) throws IOException {
        Files.createDirectories(file.getParent());
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withType(schema)
                .withRowGroupRowCountLimit(1)
                .build()) {
            for (long id = firstId; id < firstId + 3; id++) {
                Group row = new SimpleGroup(schema);
                row.add(0, id);
                if (id > firstId) {
                    row.add(1, id * 100 + 34);
                    row.add(2, id * 1000);
                    Group struct = row.addGroup(3);
                    struct.add(0, "n" + id);
                    struct.add(1, (int) id);
                    row.addGroup(4)
                            .addGroup(0)
                            .append("key", "k")
                            .addGroup("value")
                            .addGroup(0)
                            .add(0, (int) id);
                    row.addGroup(5)
                            .append("value", Binary.fromConstantByteArray(new byte[] {4}))
                            .append("metadata", Binary.fromConstantByteArray(new byte[] {1, 0, 0}));
                }
                writer.write(row);
            }
        }
    }

    private static List<Object> operation(Path table) {
        Row commit = Spark.rows(table, "DESCRIBE HISTORY $t").get(0);
        return Stream.of("operation", "operationParameters", "operationMetrics", "isolationLevel", "isBlindAppend")
                .map(name -> commit.get(commit.fieldIndex(name)))
                .toList();
    }

    private static NavigableMap<String, AddFile> live(Snapshot snapshot) {
        TreeMap<String, AddFile> byPath = new TreeMap<>();
        try (Stream<AddFile> files = snapshot.files()) {
            files.forEach(file -> byPath.put(file.getPath(), file));
        }
        return byPath;
    }

    private static List<StructField> leaves(StructType struct, String prefix) {
        return struct.getFields().stream()
                .flatMap(field -> field.getType() instanceof StructType inner
                        ? leaves(inner, prefix + field.getName() + ".").stream()
                        : Stream.of(field.withName(prefix + field.getName())))
                .toList();
    }

    /** A file's statistics, with keys such as {@code minValues.s.x}. */
    private static Map<String, String> flat(AddFile file) {
        Map<String, String> flat = new TreeMap<>();
        flatten("", JsonValue.of(JsonObject.parse(file.getStats().orElseThrow()).without("tightBounds")), flat);
        return flat;
    }

    private static void flatten(String path, JsonValue value, Map<String, String> flat) {
        value.asObject()
                .ifPresentOrElse(
                        object -> object.asMap().forEach((name, inner) -> flatten(path + "." + name, inner, flat)),
                        () -> flat.put(
                                path.substring(1),
                                value.asString()
                                        .orElseGet(() -> new BigDecimal(value.toString())
                                                .stripTrailingZeros()
                                                .toPlainString())));
    }
}
