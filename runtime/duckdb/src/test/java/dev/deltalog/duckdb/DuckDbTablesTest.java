package dev.deltalog.duckdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.types.ArrayType;
import dev.deltalog.model.types.GeospatialType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.RowIndexes;
import dev.deltalog.runtime.Scan;
import dev.deltalog.runtime.expressions.Expressions;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DuckDbTablesTest {
    @TempDir
    Path folder;

    private Sample table;

    @BeforeEach
    void open() {
        table = new Sample(folder);
    }

    @AfterEach
    void close() throws SQLException {
        table.close();
    }

    @Test
    void aFailureAfterManyRowsIsNotTakenForTheEnd() {
        assertThatThrownBy(() -> table.select("SELECT if(range = 1000000, error('too late'), 1) FROM range(2000000)"))
                .hasMessageContaining("too late");
    }

    @Test
    void aTableWithoutFilesHasItsColumns() throws SQLException {
        table.create(
                "id BIGINT, s STRUCT<a: ARRAY<DATE>>, m MAP<STRING, DECIMAL(5,2)>, at TIMESTAMP, p BINARY",
                List.of("p"));

        assertThat(table.rows("FROM t")).isEmpty();
        assertThat(table.select("SELECT column_type FROM (DESCRIBE t)"))
                .containsExactly(
                        "BIGINT", "STRUCT(a DATE[])", "MAP(VARCHAR, DECIMAL(5,2))", "TIMESTAMP WITH TIME ZONE", "BLOB");
    }

    @Test
    void mappedColumnsSurviveRenamesAndDropsAtEveryDepth() throws IOException, SQLException {
        table.create(
                "id INT, items ARRAY<STRUCT<a: INT, b: STRING>>, gone STRING", List.of(), "columnMapping.mode=name");
        List<StructField> inner = ((StructType) ((ArrayType) table.log
                                .snapshot()
                                .getSchema()
                                .getFields()
                                .get(1)
                                .getType())
                        .getElementType())
                .getFields();
        table.add("SELECT 1 AS " + table.stored("id") + ", [{"
                + Sql.text(inner.get(0).physicalName()) + ": 2, "
                + Sql.text(inner.get(1).physicalName()) + ": 'old'}, NULL] AS " + table.stored("items") + ", 'old' AS "
                + table.stored("gone"));
        table.change(change ->
                change.dropColumn("gone").dropColumn("items.element.b").renameColumn("items.element.a", "it's \"a\""));
        table.change(change -> change.addColumn(StructField.of("gone", PrimitiveType.STRING))
                .addColumn("items.element", StructField.of("b", PrimitiveType.STRING)));

        assertThat(table.rows("SELECT id, gone, items[1].\"it's \"\"a\"\"\", items[1].b, items[2] IS NULL FROM t"))
                .containsExactly("1|null|2|null|true");
    }

    @Test
    void inIdModeOnlyFieldIdsCount() throws IOException, SQLException {
        table.create("a INT, b INT", List.of(), "columnMapping.mode=id");
        table.add(
                "SELECT 10 AS x, 20 AS " + table.stored("a"),
                ", FIELD_IDS {x: 1, " + table.stored("a") + ": 2}",
                Map.of());
        assertThat(table.rows("FROM t")).containsExactly("10|20");

        table.add("SELECT 30 AS " + table.stored("a"));
        assertThatThrownBy(() -> table.rows("FROM t"))
                .hasMessageContaining("part-1.parquet")
                .hasMessageContaining("no field ids");
    }

    @Test
    void oldTypesAreWidened() throws IOException, SQLException {
        table.create("n BIGINT, f DOUBLE, d TIMESTAMP_NTZ, m MAP<STRING, ARRAY<DECIMAL(12,3)>>, c CHAR(3)", List.of());
        table.add(
                "SELECT 1::TINYINT AS n, 0.1::FLOAT AS f, DATE '1500-01-02' AS d, MAP {'k': [1.5::DECIMAL(4,1), NULL]} AS m, 'a' AS c");

        assertThat(table.rows("FROM t"))
                .containsExactly("1|0.10000000149011612|1500-01-02 00:00:00|{k=[1.500, NULL]}|a  ");
    }

    @Test
    void aTypeThatIsNoWideningIsRefused() throws IOException, SQLException {
        table.create("n INT", List.of());
        table.add("SELECT 1.5::DOUBLE AS n");

        assertThatThrownBy(() -> table.rows("FROM t"))
                .hasMessageContaining("column 'n' is double in the file, and integer in the table");
    }

    @Test
    void timesDoNotDependOnTheConnectionsZone() throws IOException, SQLException {
        table.create("at TIMESTAMP, wall TIMESTAMP_NTZ", List.of());
        table.add("SELECT TIMESTAMP '1970-01-01 00:00:01' AS at, TIMESTAMPTZ '1970-01-01 00:00:02Z' AS wall");
        try (var statement = table.connection.createStatement()) {
            statement.execute("SET TimeZone = 'Asia/Tokyo'");
        }

        assertThat(table.rows("SELECT epoch_us(t.at), epoch_us(wall) FROM t")).containsExactly("1000000|2000000");
    }

    @Test
    void aPartitionValueWithoutAZoneNeedsTheWritersZone() throws IOException, SQLException {
        table.create("id INT, at TIMESTAMP", List.of("at"));
        table.addCopy(table.add("SELECT 1 AS id", "", Map.of("at", Instant.EPOCH)), "at", "1970-01-01 03:00:00");
        String times = "SELECT epoch_ms(t.at) FROM t";

        assertThat(table.rows("SELECT id FROM t")).containsExactly("1", "1");
        assertThatThrownBy(() -> table.select(times))
                .hasMessageContaining("Column 'at' has partition values without a time zone");
        assertThat(table.rows(table.log.snapshot().scan().inZone(ZoneId.of("Europe/Berlin")), times))
                .containsExactlyInAnyOrder("0", "7200000");
    }

    @Test
    void partitionValuesAreTypedAndStayText() throws IOException, SQLException {
        table.create("file_index INT, s STRING, d DATE, at TIMESTAMP, f DOUBLE", List.of("s", "d", "at", "f"));
        Map<String, Object> nulls = new HashMap<>();
        Stream.of("s", "d", "at", "f").forEach(name -> nulls.put(name, null));
        table.add(
                "SELECT 7 AS file_index",
                "",
                Map.of(
                        "s",
                        "'); \0 %/",
                        "d",
                        LocalDate.of(1500, 1, 2),
                        "at",
                        Instant.parse("1899-01-01T00:00:00.000001Z"),
                        "f",
                        Double.NaN));
        String first = "7|'); \0 %/|1500-01-02|1899-01-01 00:00:00.000001+00|nan";
        assertThat(table.rows("FROM t")).containsExactly(first);

        table.add("SELECT 8 AS file_index", "", nulls);
        assertThat(table.rows("FROM t")).containsExactlyInAnyOrder(first, "8|null|null|null|null");
    }

    @Test
    void deletedRowsAreLeftOut() throws IOException, SQLException {
        table.create("file_row_number BIGINT", List.of(), "enableDeletionVectors=true");
        AddFile first = table.add("SELECT range + 1000 AS file_row_number FROM range(5000)");
        AddFile second = table.add("SELECT range + 9000 AS file_row_number FROM range(3)");
        table.add("SELECT -1::BIGINT AS file_row_number");
        Set<Long> kept = Set.of(0L, 63L, 64L, 4999L);
        table.change(change -> change.deleteRows(
                        first, RowIndexes.of(LongStream.range(0, 5000).filter(row -> !kept.contains(row))))
                .deleteRows(second, RowIndexes.of(0)));

        assertThat(table.rows("FROM t"))
                .containsExactlyInAnyOrder("-1", "1000", "1063", "1064", "5999", "9001", "9002");
        assertThat(table.rows("FROM t WHERE file_row_number > 5000")).containsExactlyInAnyOrder("5999", "9001", "9002");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '~',
            value = {
                "ID < 1.5; 1",
                "id IN (1, 3) AND NOT s LIKE 'a\\_%'; 3",
                "f > 100; 2",
                "f = 0; 3",
                "s <=> NULL; 2",
                "s = 'it''s'; 3",
                "upper(s) = 'A_B'; 1",
                "substring(s, -5, 3) = 'a'; 1",
                "substr(s, 0, 2) = 'it'; 3",
                "hour(at) = 1; 1",
                "CAST(at AS DATE) = '2025-03-02'; 1",
                "date_format(at, 'yyyy-MM-dd-HH') = '2025-03-02-01'; 1",
                "date_trunc('DD', at) = '2025-03-02 00:00:00'; 1",
                "trunc(at, 'MM') = '1500-01-01'; 3",
                "id < f; 1 2"
            })
    void theResidualSelectsSparksRows(String filter, String ids) throws IOException, SQLException {
        table.create("id INT, s STRING, f DOUBLE, at TIMESTAMP", List.of());
        table.add(
                "FROM (VALUES (1, 'a_b', 5::DOUBLE, TIMESTAMPTZ '2025-03-01 23:30:00Z'), (2, NULL, 'nan'::DOUBLE, NULL), (3, 'it''s', '-0.0'::DOUBLE, TIMESTAMPTZ '1500-01-09 10:00:00Z')) AS v(id, s, f, \"at\")");
        Scan scan = table.log.snapshot().scan().inZone(ZoneOffset.ofHours(2)).filter(Expressions.parse(filter));

        assertThat(String.join(" ", table.rows(scan, "SELECT id FROM t ORDER BY id")))
                .isEqualTo(ids);
    }

    @Test
    void aRegionsZoneAndALimitApply() throws IOException, SQLException {
        table.create("at TIMESTAMP", List.of());
        table.add("SELECT TIMESTAMPTZ '2025-07-01 10:00:00Z' AS at FROM range(5)");
        Scan scan = table.log
                .snapshot()
                .scan()
                .inZone(ZoneId.of("Europe/Berlin"))
                .filter(Expressions.parse("hour(at) = 12"));

        assertThat(table.rows(scan.limit(3), "SELECT count(*) FROM t")).containsExactly("3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"OPAQUE('1 = 1')", "reverse(s) = 'a'", "upper(s) = 'SS'"})
    void aFilterThatDuckDbMayEvaluateOtherwiseIsRefused(String filter) throws IOException, SQLException {
        table.create("s STRING", List.of());
        table.add("SELECT 'ß' AS s");

        assertThatThrownBy(() -> table.rows(table.log.snapshot().scan().filter(Expressions.parse(filter)), "FROM t"))
                .hasMessageContaining("may not evaluate as Spark does");
    }

    @Test
    void aVariantAShapeOrACollationFailsOnlyTheQueriesThatUseIt() throws IOException, SQLException {
        StructField collated = StructField.of("name", PrimitiveType.STRING)
                .withMetadata(
                        StructField.COLLATIONS, JsonValue.of(JsonObject.parse("{\"name\":\"spark.UTF8_LCASE\"}")));
        table.log
                .createTable(StructType.fromSql("id INT, v ARRAY<VARIANT>")
                        .add("g", GeospatialType.GEOMETRY)
                        .add(collated))
                .commit("CREATE TABLE");
        table.add("SELECT 1 AS id, 'a' AS name");

        assertThat(table.rows("SELECT id FROM t")).containsExactly("1");
        assertThatThrownBy(() -> table.select("SELECT g FROM t"))
                .hasMessageContaining("Column 'g' has the type geometry");
        assertThatThrownBy(() -> table.select("SELECT v FROM t"))
                .hasMessageContaining("Column 'v' has the type variant");
        assertThatThrownBy(() -> table.select("SELECT id FROM t WHERE name = 'A'"))
                .hasMessageContaining("Column 'name' has a collation");
    }

    @Test
    void anEarlyDateInTheLegacyCalendarIsRefused() throws IOException, SQLException {
        table.create("late DATE, early ARRAY<DATE>, at TIMESTAMP", List.of());
        table.add(
                "SELECT DATE '1582-10-15' AS late, [DATE '1582-10-01'] AS early, TIMESTAMPTZ '1899-01-01 00:00:00Z' AS at",
                ", KV_METADATA {'org.apache.spark.version': '2.4.8'}",
                Map.of());

        assertThat(table.rows("SELECT late FROM t")).containsExactly("1582-10-15");
        assertThatThrownBy(() -> table.select("SELECT early FROM t"))
                .hasMessageContaining("'early'")
                .hasMessageContaining("legacy calendar");
        assertThatThrownBy(() -> table.select("SELECT late FROM t WHERE t.at > '2000-01-01'"))
                .hasMessageContaining("legacy calendar");
    }

    @Test
    void falseStatisticsOfAnUntrustedWriterSkipNoRow() throws IOException, SQLException {
        table.create("n INT", List.of());
        AddFile honest = table.add("SELECT (1633771873 * range)::INT AS n FROM range(2)");
        String content = Files.readString(table.root.resolve(honest.getPath()), StandardCharsets.ISO_8859_1);
        int footer = content.indexOf("duckdb_schema");
        String lying = content.substring(0, footer)
                + content.substring(footer).replace("aaaa", "\1\0\0\0").replace("DuckDB", "Polars");
        table.change(change -> change.remove(honest.remove()));
        table.add(lying.getBytes(StandardCharsets.ISO_8859_1), 2, Map.of());

        assertThat(table.select(
                        "FROM read_parquet(" + table.pathOf(table.files().get(0)) + ") WHERE n > 5"))
                .as("DuckDB alone")
                .isEmpty();
        assertThat(table.rows("FROM t WHERE n > 5")).containsExactly("1633771873");
        assertThat(table.select("SELECT max(n) FROM t")).containsExactly("1633771873");
    }

    @Test
    void aFileThatIsNotTheLoggedOneIsRefused() throws IOException, SQLException {
        table.create("n INT", List.of());
        Path file = table.root.resolve(table.add("SELECT 1 AS n").getPath());
        table.add(Files.readAllBytes(file), 2, Map.of());
        assertThatThrownBy(() -> table.rows("FROM t")).hasMessageContaining("has 1 rows, but the log says 2");

        Files.delete(file);
        assertThatThrownBy(() -> table.rows(table.log.snapshotAt(1).scan(), "FROM t"))
                .hasMessageContaining("part-0.parquet is gone");
    }

    @Test
    void fetchedFilesAreBoundedAndRemoved() throws IOException, SQLException {
        Path other = Files.createDirectories(folder.resolve("back\\slash"));
        try (Sample far = new Sample(other)) {
            far.create("n INT", List.of());
            long size = far.add("SELECT 1 AS n").getSize();
            far.tables.temporarySpace(size - 1);
            assertThatThrownBy(() -> far.rows("FROM t")).hasMessageContaining("temporary space");

            far.tables.temporarySpace(size);
            assertThat(far.rows("FROM t")).containsExactly("1");
            Path fetched = Path.of(far.select(
                            "SELECT regexp_extract(sql, '([^'']+[.]parquet)', 1) FROM duckdb_views() WHERE view_name = 't'")
                    .get(0));
            assertThat(fetched).exists();
            far.tables.close();
            assertThat(fetched.getParent()).doesNotExist();
            assertThatThrownBy(() -> far.select("FROM t")).hasMessageContaining("does not exist");
        }
    }

    @Test
    void theFolderOfADeadProcessIsDeleted() throws IOException {
        Path left = Files.createTempDirectory("deltalog-duckdb-999999999-");
        Files.writeString(left.resolve("spill"), "rows");

        try (Scratch own = Scratch.create();
                Scratch next = Scratch.create()) {
            assertThat(left).doesNotExist();
            assertThat(List.of(own.folder(), next.folder())).allMatch(Files::exists);
        }
    }

    @Test
    void noExtensionIsInstalled() throws IOException, SQLException {
        try (var repository = new java.net.ServerSocket(0, 1, java.net.InetAddress.getLoopbackAddress());
                var statement = table.connection.createStatement()) {
            String install = "INSTALL httpfs FROM 'http://127.0.0.1:" + repository.getLocalPort() + "'";

            assertThatThrownBy(() -> statement.execute(install)).hasMessageContaining("directory");
            assertThat(table.select("SELECT current_setting('autoinstall_known_extensions')"))
                    .containsExactly("false");
        }
    }
}
