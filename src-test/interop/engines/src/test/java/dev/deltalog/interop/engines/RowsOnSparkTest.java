package dev.deltalog.interop.engines;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.deltalog.duckdb.Optimize;
import dev.deltalog.duckdb.RowStatistics;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.maintenance.DropFeature;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.Type;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Spark writes a few wide tables, and judges what DuckDB reads from them and writes to them. */
class RowsOnSparkTest {
    private static final String TIMES =
            "'2024-02-29 23:59:59.999999' | '1969-12-31 23:59:59.000001' | '1899-12-31 23:59:59.5'"
                    + " | '1582-10-10 12:00:00' | '1000-01-01 00:00:00.000001' | '0001-01-01 00:00:00' | '9999-12-31 23:59:59.999'";

    private static final Columns TYPES = Columns.of("""
            flag | BOOLEAN | true | false
            i8 | TINYINT | -128 | 127 | 0
            i16 | SMALLINT | -32768 | 32767
            i32 | INT | -2147483648 | 2147483647 | 1 | 2
            i64 | BIGINT | '-9223372036854775808' | 9223372036854775807
            f32 | FLOAT | 'NaN' | 'Infinity' | '-Infinity' | '-0.0' | 0.0 | 0.1 | '1.4E-45' | '3.4028235E38'
            f64 | DOUBLE | 'NaN' | 'Infinity' | '-Infinity' | '-0.0' | 0.0 | 0.1 | '4.9E-324' | '1.7976931348623157E308'
            finite32 | FLOAT | 0.1 | -2.5
            finite64 | DOUBLE | 0.1 | -2.5
            some_nan | DOUBLE | 1 | 'NaN' | 2
            zero | DOUBLE | 0.0 | '-0.0'
            d9 | DECIMAL(9,2) | -9999999.99 | 9999999.99 | 0.01
            d18 | DECIMAL(18,18) | -0.999999999999999999 | 0.000000000000000001
            d20 | DECIMAL(20,0) | -99999999999999999999 | 18446744073709551616
            d38 | DECIMAL(38,10) | -9999999999999999999999999999.9999999999 | 9999999999999999999999999999.9999999999 | 1
            text | STRING | '' | 'a' | 'A ' | 'a%_\\\\b' | 'é😀' | '\\uFFFD' | 'nul\\u0000inside' | 'it\\'s "so"'
            long_text | STRING | repeat('a', 300) | repeat('é', 300)
            bytes | BINARY | X'' | X'00FF80' | X'5C7827'
            fixed | CHAR(4) | 'a' | 'abcd' | '' | 'é😀'
            bounded | VARCHAR(4) | 'a ' | 'abcd'
            day | DATE | TIMES
            instant | TIMESTAMP | TIMES
            wall | TIMESTAMP_NTZ | TIMES
            far_day | DATE | '-0044-03-15' | '+10000-01-01' | '-5000000-01-01' | '+5000000-01-01'
            far_instant | TIMESTAMP | '-0044-03-15' | '+10000-01-01' | '+200000-01-01 00:00:00.000001'
            far_wall | TIMESTAMP_NTZ | '-0044-03-15' | '-200000-01-01' | '+200000-01-01 00:00:00.000001'
            pair | STRUCT<a: INT, b: STRING> | (1, 'x') | (NULL, NULL) | (2, NULL)
            deep | STRUCT<s: STRUCT<t: STRUCT<x: DOUBLE, at: TIMESTAMP>>> | struct(NULL) | struct(struct(NULL)) | struct(struct((NULL, NULL))) | struct(struct((1.5, '1500-01-01')))
            list | ARRAY<FLOAT> | array() | array(NULL) | array('NaN', '-0.0', NULL)
            lists | ARRAY<ARRAY<ARRAY<DATE>>> | array(NULL) | array(array()) | array(array(NULL, array(), array(NULL, '1200-01-01')))
            lookup | MAP<STRING, DECIMAL(20,2)> | map() | map('a', NULL) | map('b', 1.5, '', -2)
            keyed | MAP<STRUCT<k: INT>, ARRAY<BINARY>> | map(struct(1), array(X'00', NULL), struct(NULL), NULL)
            mixed | ARRAY<STRUCT<m: MAP<INT, STRUCT<w: TIMESTAMP_NTZ, c: CHAR(2)>>>> | array(NULL, struct(NULL)) | array(struct(map(1, NULL, 2, (NULL, NULL)))) | array(struct(map(3, ('1500-01-01', 'x'))))
            """.replace("TIMES\n", TIMES + "\n"));

    private static final String[] FILTERS = """
            flag
            i8 > -1.5 AND i16 <> 32767
            i32 IN (1, 2, NULL) OR i64 = 9223372036854775807
            i32 NOT IN (1, NULL)
            f32 > 1.0E38
            f64 > 1.0E308
            f64 = 0
            f64 < 0
            some_nan > 5
            some_nan <> 1
            NOT (some_nan <= 2)
            zero >= 0
            d9 = 0.01 OR d18 > 0
            d20 > 18446744073709551615
            d38 <= 1
            text = ''
            text > '\uFFFD'
            text LIKE 'a%'
            text NOT LIKE 'é%'
            text <=> 'it''s "so"'
            fixed = 'a'
            fixed LIKE 'a %'
            bounded = 'a'
            bytes IS NULL
            day < DATE '1582-10-15'
            day = DATE '1582-10-10'
            year(day) = 1000
            instant < TIMESTAMP '1900-01-01 00:00:00'
            instant = TIMESTAMP '2024-02-29 23:59:59.999999'
            wall >= '1969-12-31 23:59:59.000001'
            far_day > DATE '9999-12-31'
            pair IS NULL
            pair.a IS NULL
            deep.s.t IS NOT NULL
            deep.s.t.x = 1.5
            list IS NULL OR lookup IS NULL""".lines().toArray(String[]::new);

    private static final Columns NESTED = Columns.of("""
            a | INT | 1 | 2
            b | STRING | 'x' | 'y' | 'z'
            zone | STRING | 'a b/c'
            at | TIMESTAMP | '1500-01-01' | '2024-01-01'
            s | STRUCT<x: INT, y: INT, t: STRUCT<p: INT, q: STRING>> | (1, 2, (3, 'q')) | (NULL, NULL, NULL) | (4, 5, (NULL, NULL))
            l | ARRAY<STRUCT<x: INT, y: ARRAY<STRUCT<p: INT, q: INT>>>> | array((1, array((2, 3), NULL)), NULL) | array() | array((NULL, NULL))
            m | MAP<STRUCT<k: INT>, STRUCT<x: INT, y: INT>> | map(struct(1), (2, 3), struct(4), NULL) | map()
            lone | STRUCT<old: INT> | struct(1) | struct(NULL)
            """);

    private static final String VECTORS = "'delta.enableDeletionVectors' = 'true'";

    private static final Map<String, String> ANY_TYPE =
            Map.of("spark.databricks.delta.schema.typeCheck.enabled", "false");

    @TempDir
    Path folder;

    private JudgedTable table;

    @BeforeEach
    void nameTheTable() {
        table = new JudgedTable(folder.resolve("table"));
    }

    @Test
    void everyTypeInEachOfSparksEncodings() throws IOException, SQLException {
        table.write(TYPES.create("TBLPROPERTIES ('delta.dataSkippingNumIndexedCols' = '-1')"), TYPES.insert(0))
                .writeWith(Map.of("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS"), TYPES.insert(100))
                .writeWith(Map.of("spark.sql.parquet.writeLegacyFormat", "true"), TYPES.insert(200));
        Twins twins = Twins.copiedFrom(table.root(), folder);
        JudgedTable ours = new JudgedTable(twins.ours());
        JudgedTable sparks = new JudgedTable(twins.sparks()).write("OPTIMIZE $t");

        assertThat(DuckDb.describe(ours.scan()))
                .contains(
                        "i8 TINYINT",
                        "i16 SMALLINT",
                        "f32 FLOAT",
                        "d9 DECIMAL(9,2)",
                        "d38 DECIMAL(38,10)",
                        "bytes BLOB",
                        "day DATE",
                        "instant TIMESTAMP WITH TIME ZONE",
                        "wall TIMESTAMP");
        ours.assertViewAndOptimizeAgree();
        table.assertFilteredViewsAgree(FILTERS);
        ours.assertFilteredViewsAgree(FILTERS);

        // Spark skips by the logged statistics, and then by those in the footer.
        twins.assertSame(Stream.of(
                        "some_nan > 5",
                        "f32 = float('NaN')",
                        "zero <= -0.0D",
                        "text > '\\uFFFD'",
                        "long_text >= repeat('é', 300)",
                        "d38 > 9999999999999999999999999999",
                        "instant < '0001-01-02'",
                        "far_day > '9999-12-31'")
                .map(condition -> "SELECT id FROM $t WHERE " + condition)
                .collect(joining(" UNION ALL ")));
        twins.assertSame("SELECT count(*), min(i8), max(i64), min(f32), max(f64), max(some_nan) FROM $t");
        assertLikeSparks(ours.files().get(0), sparks.files().get(0));

        List<AddFile> described = table.files();
        Transaction forget = table.log().snapshot().newTransaction();
        described.forEach(
                file -> forget.add(file.withStats("{\"numRecords\":12}").withDataChange(false)));
        forget.commit("COMPUTE STATS");
        RowStatistics.plan(table.log()).apply();
        for (AddFile file : table.files()) {
            assertLikeSparks(
                    file,
                    described.stream()
                            .filter(old -> old.getPath().equals(file.getPath()))
                            .findFirst()
                            .orElseThrow());
        }
    }

    /** We log no bound outside the years 0001 to 9999, and none that JSON has no number for. */
    private static void assertLikeSparks(AddFile ours, AddFile sparks) throws IOException {
        Map<String, String> expected = statistics(sparks);
        Map<String, String> found = statistics(ours);
        expected.entrySet().removeIf(bound -> bound.getValue().matches("NaN|-?Infinity|[-+]\\d+-.*"));
        // Spark's OPTIMIZE pads a CHAR that was stored short, and we copy it as it is.
        Stream.of(expected, found)
                .forEach(bounds ->
                        bounds.replaceAll((key, value) -> key.endsWith("/fixed") ? value.stripTrailing() : value));
        assertThat(found.entrySet()).hasSameElementsAs(expected.entrySet());
    }

    private static Map<String, String> statistics(AddFile file) throws IOException {
        Map<String, String> values = new TreeMap<>();
        ObjectMapper json = new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);
        flatten("", json.readTree(file.getStats().orElseThrow()), values);
        return values;
    }

    private static void flatten(String path, JsonNode node, Map<String, String> values) {
        node.properties().forEach(field -> flatten(path + "/" + field.getKey(), field.getValue(), values));
        if (node.isValueNode()) {
            values.put(
                    path,
                    node.isNumber() ? node.decimalValue().stripTrailingZeros().toPlainString() : node.asText());
        }
    }

    @Test
    void intervalsAndVoids() {
        Columns columns = Columns.of("""
                months | INTERVAL YEAR TO MONTH | INTERVAL '-1-2' YEAR TO MONTH | INTERVAL '178956970-7' YEAR TO MONTH
                span | INTERVAL DAY TO SECOND | INTERVAL '-40 01:02:03.000004' DAY TO SECOND | INTERVAL '100000000' DAY
                spans | ARRAY<STRUCT<h: INTERVAL HOUR>> | array(struct(INTERVAL '30' HOUR), struct(NULL), NULL)
                nothing | VOID
                half | STRUCT<x: INT, nothing: VOID> | (1, NULL) | (NULL, NULL)
                """);
        table.writeWith(ANY_TYPE, columns.create(""), columns.insert(0), columns.insert(100))
                .assertViewAndOptimizeAgree();
    }

    @Test
    void partitionValuesOfEveryType() throws IOException {
        Columns columns = Columns.of("""
                text | STRING | 'a b' | '50%' | '%2F' | 'a/b' | 'it\\'s "so"' | '*?[a]' | '' | ' é😀=\\\\' | 'null' | '007' | '..'
                flag | BOOLEAN | true | false
                i8 | TINYINT | -128
                i16 | SMALLINT | 32767
                i32 | INT | -1
                i64 | BIGINT | 9223372036854775807
                f32 | FLOAT | 0.1 | 'NaN' | '-Infinity' | '1.0E30'
                f64 | DOUBLE | 0.1 | 'NaN' | 'Infinity' | '4.9E-324'
                d | DECIMAL(38,10) | -9999999999999999999999999999.9999999999 | 0.0000000001
                bytes | BINARY | 'a/b' | 'é'
                fixed | CHAR(3) | 'a'
                day | DATE | TIMES
                instant | TIMESTAMP | TIMES
                wall | TIMESTAMP_NTZ | TIMES
                """.replace("TIMES\n", TIMES + "\n"));
        table.write(columns.create("PARTITIONED BY (" + columns.names() + ")"), columns.insert(0), columns.insert(100));

        table.assertViewAndOptimizeAgree();
        table.assertFilteredViewsAgree(
                "text IS NULL",
                "text = '50%' OR id = 3",
                "f32 > 1",
                "f64 = 0.1",
                "day < DATE '1582-10-15' OR id = 0",
                "fixed = 'a' OR id = 1");

        List<String> rows = JudgedTable.cells(DuckDb.rows(table.scan()));
        JudgedTable moved = new JudgedTable(Files.move(table.root(), folder.resolve("it's *?[a] 100%")));
        assertThat(JudgedTable.cells(DuckDb.rows(moved.scan()))).isEqualTo(rows);
    }

    @ParameterizedTest
    @ValueSource(strings = {"name", "id"})
    void mappedColumnsWithVectorsAndRowIds(String mode) throws IOException {
        table.writeWith(
                Map.of("spark.databricks.delta.allowArbitraryProperties.enabled", "true"),
                NESTED.create(
                        "PARTITIONED BY (zone) TBLPROPERTIES (" + VECTORS + ", 'delta.columnMapping.mode' = '" + mode
                                + "', 'delta.enableRowTracking' = 'true', 'delta.enableChangeDataFeed' = 'true',"
                                + " 'delta.parquet.compression.codec' = 'zstd')"),
                NESTED.insert(0),
                """
                ALTER TABLE $t ADD COLUMN lone.new INT;
                ALTER TABLE $t DROP COLUMNS (a, s.x, s.t.p, l.element.y.element.p, m.value.x, lone.old);
                ALTER TABLE $t RENAME COLUMN b TO a;
                ALTER TABLE $t RENAME COLUMN zone TO `the zone`;
                ALTER TABLE $t RENAME COLUMN l.element.y.element.q TO p;
                ALTER TABLE $t RENAME COLUMN m.key.k TO j;
                ALTER TABLE $t ADD COLUMNS (b INT FIRST, s.x STRING FIRST, s.t.p INT, l.element.y.element.q INT, m.value.x INT);
                INSERT INTO $t SELECT 7, id + 100, a, `the zone`, at, ('new', 1, ('q', 2)), array((1, array((2, 3)))),
                  map(struct(1), (2, 3)), struct(4) FROM $t;
                DELETE FROM $t WHERE id IN (4, 5, 104)""");
        Map<String, Integer> sparksIds = fieldIds(table.files().stream()
                .max(Comparator.comparing(file -> file.getBaseRowId().orElseThrow()))
                .orElseThrow());
        // Only Spark also stores the partition column.
        sparksIds.remove("/"
                + table.log()
                        .snapshot()
                        .getSchema()
                        .field("the zone")
                        .orElseThrow()
                        .physicalName());
        String feed = "SELECT id, _change_type, _commit_version FROM table_changes('$t', 9) ORDER BY ALL";
        List<Row> changes = Spark.rows(table.root(), feed);

        table.assertViewAgreesAt(1);
        table.assertViewAndOptimizeAgree();

        assertThat(Spark.rows(table.root(), feed)).hasSize(15).isEqualTo(changes);
        for (AddFile file : table.files()) {
            assertThat(fieldIds(file)).isEqualTo(sparksIds);
            assertThat(table.footer(file).getBlocks().get(0).getColumns())
                    .map(ColumnChunkMetaData::getCodec)
                    .containsOnly(CompressionCodecName.ZSTD);
        }
        // The second rewrite mixes row ids that we stored, that Spark stored, and that follow from a file's first.
        table.write("UPDATE $t SET b = 8 WHERE id IN (0, 1)", "INSERT INTO $t (id) VALUES (200)")
                .assertViewAndOptimizeAgree();
    }

    /** By the path in the file. */
    private Map<String, Integer> fieldIds(AddFile file) throws IOException {
        Map<String, Integer> ids = new TreeMap<>();
        collectIds("", table.footer(file).getFileMetaData().getSchema(), ids);
        assertThat(ids).isNotEmpty();
        return ids;
    }

    private static void collectIds(String path, Type type, Map<String, Integer> ids) {
        if (type.getId() != null) {
            ids.put(path, type.getId().intValue());
        }
        if (!type.isPrimitive()) {
            type.asGroupType().getFields().forEach(field -> collectIds(path + "/" + field.getName(), field, ids));
        }
    }

    @Test
    void icebergGetsItsFieldIdsAndPartitionColumns() throws IOException {
        table.write(
                NESTED.create("PARTITIONED BY (zone) TBLPROPERTIES ('delta.enableIcebergCompatV2' = 'true')"),
                NESTED.insert(0),
                NESTED.insert(100));
        AddFile sparks = table.files().get(0);

        table.assertViewAndOptimizeAgree();

        AddFile ours = table.files().get(0);
        assertThat(fieldIds(ours)).isEqualTo(fieldIds(sparks));
        assertThat(ours.getTags()).isEqualTo(sparks.getTags());
        assertThat(table.footer(ours).getFileMetaData().getSchema().toString()).doesNotContain("int96");
    }

    @Test
    void awkwardNamesInAShallowClone() {
        Columns columns = Columns.of("""
                file_row_number | BIGINT | 7 | 0
                FILE_INDEX | INT | 1 | 0
                filename | STRING | 'mine'
                rowid | INT | 3
                `a"b` | INT | 1
                `it's` | STRUCT<`"`: INT, `'`: INT, `a.b`: INT, UPPER: INT> | (1, 2, 3, 4)
                `a.b` | ARRAY<STRUCT<`select`: INT, element: INT>> | array((1, 2))
                `größe?$1*` | INT | 5
                `p"'` | STRING | 'x'
                """);
        JudgedTable clone = new JudgedTable(folder.resolve("clone"));
        table.write(
                columns.create("PARTITIONED BY (`p\"'`) TBLPROPERTIES (" + VECTORS + ")"),
                columns.insert(0),
                columns.insert(100),
                "DELETE FROM $t WHERE id IN (0, 3, 111)",
                "CREATE TABLE delta.`" + clone.root() + "` SHALLOW CLONE $t");

        clone.assertFilteredViewsAgree("file_row_number = 0", "`it's`.upper = 4 AND `a\"b` = 1", "filename = 'mine'");
        clone.assertViewAndOptimizeAgree();

        assertThat(clone.files()).noneMatch(file -> file.getPath().startsWith("file:"));
        table.assertViewAgreesAt(3);
    }

    @Test
    void everyWidening() {
        Columns columns = Columns.of("""
                a | TINYINT | -128
                b | SMALLINT | 32767
                c | INT | -2147483648
                d | INT | 2147483647
                e | FLOAT | 0.1 | 'NaN' | '-0.0'
                f | DATE | '1500-01-01' | '2024-02-29'
                g | DECIMAL(9,2) | -9999999.99
                h | DECIMAL(18,2) | 9999999999999999.99
                i | INT | -2147483648
                j | BIGINT | 9223372036854775807
                s | STRUCT<x: FLOAT, t: STRUCT<y: DATE>> | (0.1, struct('1500-01-01')) | (NULL, NULL)
                l | ARRAY<ARRAY<INT>> | array(array(1, NULL), NULL)
                m | MAP<SMALLINT, FLOAT> | map(1, 0.1, 2, NULL)
                """);
        table.write(
                columns.create(
                        "TBLPROPERTIES ('delta.enableTypeWidening' = 'true', 'delta.feature.timestampNtz' = 'supported')"),
                columns.insert(0),
                """
                ALTER TABLE $t ALTER COLUMN a TYPE SMALLINT, b TYPE INT, c TYPE BIGINT, d TYPE DOUBLE, e TYPE DOUBLE,
                  f TYPE TIMESTAMP_NTZ, g TYPE DECIMAL(18,4), h TYPE DECIMAL(38,10), i TYPE DECIMAL(12,2), j TYPE DECIMAL(21,1),
                  s.x TYPE DOUBLE, s.t.y TYPE TIMESTAMP_NTZ, l.element.element TYPE DECIMAL(20,1), m.key TYPE BIGINT,
                  m.value TYPE DOUBLE;
                INSERT INTO $t (id, a, c, e, f, g) VALUES (100, 32767, 9223372036854775807, 0.1, '2024-01-01 01:02:03', 0.0001);
                ALTER TABLE $t ALTER COLUMN a TYPE DOUBLE""");

        table.assertFilteredViewsAgree("e = 0.1", "c > 2147483648", "g > 0", "f > '2024-01-01 01:00:00'");
        table.assertViewAndOptimizeAgree();

        List<String> rows = JudgedTable.cells(DuckDb.rows(table.scan()));
        DropFeature.plan(table.log(), "typeWidening").apply();
        assertThat(JudgedTable.cells(Spark.rows(table.root(), "SELECT * FROM $t")))
                .isEqualTo(rows);
    }

    @Test
    void aClusteredTableIsSortedAndSparkClustersItAgain() {
        table.write(NESTED.create("CLUSTER BY (b, s.x)"), NESTED.insert(0), NESTED.insert(100));

        table.assertViewAndOptimizeAgree();

        assertThat(Spark.rows(table.root(), "SELECT b, s.x FROM $t WHERE b IS NOT NULL AND s.x IS NOT NULL "))
                .map(Row::toString)
                .hasSize(12)
                .isSorted();
        table.write(NESTED.insert(200), "OPTIMIZE $t");
        assertThat(table.files()).hasSize(1);
        assertThat(DuckDb.rows(table.scan())).hasSize(36);
        table.assertViewAgreesAt(table.log().snapshot().getVersion());
    }

    @Test
    void variantsAndCollationsAreRefusedByName() {
        table.writeWith(
                ANY_TYPE,
                "CREATE TABLE $t (id BIGINT, v VARIANT, c STRING COLLATE UTF8_LCASE) USING delta",
                "INSERT INTO $t SELECT id, parse_json('{\"a\": 1}'), 'A' FROM range(0, 2, 1, 2)");

        assertThat(DuckDb.rows(table.scan(), column -> column.name().equals("id")))
                .hasSize(2);
        Map.of("v", "variant", "c", "collat")
                .forEach((name, cause) -> assertThatThrownBy(() -> DuckDb.rows(
                                table.scan(), column -> column.name().equals(name)))
                        .isInstanceOf(DeltaLogException.class)
                        .hasMessageContaining(cause));
        assertThatThrownBy(() -> Optimize.plan(table.log()))
                .isInstanceOf(DeltaLogException.class)
                .hasMessageContaining("variant");
    }

    @Test
    void theLegacyCalendarIsRefusedOnlyForEarlyValues() {
        Map<String, String> legacy = Map.of(
                "spark.sql.parquet.datetimeRebaseModeInWrite", "LEGACY",
                "spark.sql.parquet.int96RebaseModeInWrite", "LEGACY");
        table.writeWith(
                        legacy,
                        "CREATE TABLE $t (id BIGINT, day DATE, at TIMESTAMP, days ARRAY<DATE>) USING delta",
                        "INSERT INTO $t SELECT id, DATE '1900-01-01', TIMESTAMP '1900-01-02', array(DATE '2024-01-01') FROM range(0, 2, 1, 2)")
                .assertViewAndOptimizeAgree();

        table.writeWith(
                legacy,
                "INSERT INTO $t VALUES (3, DATE '1000-01-01', TIMESTAMP '1500-01-01', array(DATE '1000-01-01'))");

        List<AddFile> files = table.files();
        for (String name : List.of("day", "at", "days")) {
            assertThatThrownBy(() ->
                            DuckDb.rows(table.scan(), column -> column.name().equals(name)))
                    .isInstanceOf(DeltaLogException.class)
                    .hasMessageContaining("calendar");
        }
        assertThatThrownBy(() -> Optimize.plan(table.log()).apply())
                .isInstanceOf(DeltaLogException.class)
                .hasMessageContaining("calendar");
        assertThat(table.files()).isEqualTo(files);
    }

    @Test
    @EnabledIfEnvironmentVariable(
            named = "DELTALOG_PYTHON",
            matches = ".+",
            disabledReason = "run under .ci/with-python")
    void deltaRsReadsAPurgedTableWithoutTheFeature() throws IOException, InterruptedException {
        table.write(
                "CREATE TABLE $t (id BIGINT, day DATE, zone STRING) USING delta PARTITIONED BY (zone) TBLPROPERTIES ("
                        + VECTORS + ")",
                "INSERT INTO $t SELECT id, DATE '1500-01-01' + int(id), array('a b', '50%/c', NULL)[id % 3] FROM range(0, 90, 1, 1)",
                "DELETE FROM $t WHERE id IN (0, 1, 2, 89)");
        List<String> rows = Spark.rows(table.root(), "SELECT * FROM $t ORDER BY id").stream()
                .map(row -> row.mkString(":"))
                .toList();

        table.assertViewAndOptimizeAgree();
        DropFeature.plan(table.log(), "deletionVectors").apply();

        assertThat(Python.run(folder, "DELTALOG_PYTHON", "read", "table"))
                .hasSize(86)
                .isEqualTo(rows);
    }
}
