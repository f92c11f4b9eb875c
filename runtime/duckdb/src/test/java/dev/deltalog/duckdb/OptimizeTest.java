package dev.deltalog.duckdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.ConcurrentCommitException;
import dev.deltalog.runtime.FileStatistics;
import dev.deltalog.runtime.ReadSpec;
import dev.deltalog.runtime.RowIndexes;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.maintenance.Analyze;
import dev.deltalog.runtime.maintenance.RewritePlanner;
import dev.deltalog.runtime.maintenance.RewriteResult;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OptimizeTest {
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
    void everyValueSurvives() throws IOException, SQLException {
        table.create(
                "id INT, f DOUBLE, s STRUCT<a: ARRAY<FLOAT>, nothing: VOID>, m MAP<DATE, BINARY>, at TIMESTAMP, p STRING",
                List.of("p"));
        for (int i = 0; i < 2; i++) {
            table.add(
                    "FROM (VALUES (1, 'nan'::DOUBLE, {a: ['-0.0'::FLOAT, 0, NULL]}, MAP {DATE '1500-01-01': '\\xFF'::BLOB}, TIMESTAMPTZ '1000-01-01 00:00:00Z'),"
                            + " (2, '-0.0'::DOUBLE, {a: NULL}, MAP {}, NULL), (3, 0, NULL, NULL, NULL), (NULL, -1, {a: []}, NULL, NULL)) AS v(id, f, s, m, \"at\")",
                    ", DICTIONARY_SIZE_LIMIT 0",
                    Map.of("p", "a b/%"));
        }
        List<String> before = table.rows("FROM t");

        RewriteResult result = Optimize.plan(table.log).apply();

        assertThat(result.getRemovedFiles().getCount()).isEqualTo(2);
        assertThat(table.rows("FROM t"))
                .containsExactlyInAnyOrderElementsOf(before)
                .anyMatch(row -> row.startsWith("2|-0.0|"));
        assertThat(table.files())
                .singleElement()
                .extracting(file -> file.getStats().orElseThrow())
                .isEqualTo(
                        "{\"numRecords\":8,\"minValues\":{\"id\":1,\"f\":-1.0,\"at\":\"1000-01-01T00:00:00.000Z\"},\"maxValues\":{\"id\":3,\"at\":\"1000-01-01T00:00:00.000Z\"},"
                                + "\"nullCount\":{\"id\":2,\"f\":0,\"s\":{\"a\":4},\"m\":4,\"at\":6}}");
        assertThat(Optimize.plan(table.log).getBins()).isEmpty();
    }

    @Test
    void aPartitionValueWithoutAZoneEntersAFileOnlyInTheWritersZone() throws IOException, SQLException {
        table.create("id INT, at TIMESTAMP", List.of("at"));
        AddFile first = table.add("SELECT 1 AS id", "", Map.of("at", Instant.EPOCH));
        table.change(change -> change.addFeature("materializePartitionColumns"));
        table.addCopy(first, "at", "1970-01-01 03:00:00");
        table.addCopy(first, "at", "1970-01-01 03:00:00");

        assertThatThrownBy(() -> Optimize.plan(table.log).apply()).hasMessageContaining("without a time zone");
        assertThat(table.files()).hasSize(3);

        Optimize.plan(RewritePlanner.of(table.log.snapshot()).inZone(ZoneId.of("Europe/Berlin")))
                .apply();

        List<AddFile> merged =
                table.files().stream().filter(file -> !file.equals(first)).toList();
        assertThat(merged).hasSize(1);
        assertThat(table.select("SELECT epoch_ms(f.at) FROM read_parquet(" + table.pathOf(merged.get(0))
                        + ", hive_partitioning = false) f"))
                .containsExactly("7200000", "7200000");
    }

    @Test
    void aNewFileHasPhysicalNamesIdsTheCodecAndRowIds() throws IOException, SQLException {
        table.create(
                "id INT, s STRUCT<a: INT>",
                List.of(),
                "columnMapping.mode=name",
                "parquet.compression.codec=zstd",
                "enableRowTracking=true",
                "enableDeletionVectors=true");
        AddFile first = table.add("SELECT range::INT AS " + table.stored("id") + " FROM range(3)");
        table.add("SELECT 3 AS " + table.stored("id"));
        table.change(change -> change.deleteRows(first, RowIndexes.of(1)));
        Optimize.plan(table.log).apply();
        table.add("SELECT 4 AS " + table.stored("id"));
        Optimize.plan(table.log).apply();

        String file = table.pathOf(table.files().get(0));
        ReadSpec spec = table.log.snapshot().scan().readSpec();
        assertThat(table.select("SELECT " + table.stored("id") + ", "
                        + Sql.name(spec.getRowIdColumn().orElseThrow()) + ", "
                        + Sql.name(spec.getRowCommitVersionColumn().orElseThrow()) + " FROM read_parquet(" + file
                        + ")"))
                .containsExactlyInAnyOrder("0|0|1", "2|2|1", "3|3|2", "4|7|5");
        assertThat(table.select("SELECT field_id FROM parquet_schema(" + file + ") WHERE field_id > 0"))
                .containsExactly("1", "2", "3");
        assertThat(table.select("SELECT DISTINCT compression FROM parquet_metadata(" + file + ")"))
                .containsExactly("ZSTD");
    }

    @Test
    void aClusteredTableIsSortedWithinASmallMemoryLimit() throws IOException, SQLException {
        table.create("k BIGINT, text STRING", List.of());
        for (int i = 0; i < 2; i++) {
            table.add(
                    "SELECT (hash(range, " + i
                            + ") % 1000000)::BIGINT AS k, repeat('x', 800) || range AS text FROM range(250000)",
                    ", ROW_GROUP_SIZE 10000",
                    Map.of());
        }

        Analyze.plan(table.log).apply();
        table.change(change -> change.clusterBy("k"));

        Optimize.plan(RewritePlanner.of(table.log.snapshot()), 300 << 20).apply();

        assertThat(table.select(
                        "SELECT count(*), count(*) FILTER (k < before) FROM (SELECT k, lag(k) OVER (ORDER BY file_row_number) AS before FROM read_parquet("
                                + table.pathOf(table.files().get(0)) + "))"))
                .containsExactly("500000|0");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "(1, 0.0, {a: NULL::INT})",
                "(2, 0.0, {a: NULL::INT}), (1, 1.0, NULL)",
                "(1, 0.0, NULL), (2, 1.0, NULL::STRUCT(a INT))",
                "(1, '-0.0'::DOUBLE, {a: NULL::INT}), (2, 1.0, NULL)"
            })
    void theCheckNoticesAnyDifference(String otherRows) throws IOException, SQLException {
        table.create("id INT, f DOUBLE, s STRUCT<a: INT>", List.of());
        String query = "SELECT id, f::DOUBLE AS f, s FROM (VALUES %s) AS v(id, f, s)";
        String rows = "(1, 0.0, {a: NULL::INT}), (2, 1.0, NULL)";
        AddFile same = table.add(query.replace("%s", rows));
        AddFile other = table.add(query.replace("%s", otherRows));
        Snapshot snapshot = table.log.snapshot();
        BinCopier copier = new BinCopier(RewritePlanner.of(snapshot));

        try (Database database = Database.forJob(Optimize.DEFAULT_MEMORY_LIMIT)) {
            RowDigest expected = database.work(
                    0,
                    sql -> RowDigest.read(sql.select("SELECT "
                                    + RowDigest.aggregates(snapshot.getSchema().getFields(), RowForm.STORED) + " FROM ("
                                    + query.replace("%s", rows) + ")")
                            .get(0)));
            assertThat(database.work(0, sql -> copier.checked(same, expected, sql))
                            .numPhysicalRecords())
                    .contains(2L);
            assertThatThrownBy(() -> database.work(0, sql -> copier.checked(other, expected, sql)))
                    .hasMessageContaining("does not hold the rows");
        }
    }

    @Test
    void aConcurrentDeleteConflictsAndStays() throws IOException, SQLException {
        table.create("id INT", List.of(), "enableDeletionVectors=true");
        AddFile first = table.add("SELECT range::INT AS id FROM range(2)");
        table.add("SELECT 2 AS id");
        Optimize stale = Optimize.plan(table.log);
        table.change(change -> change.deleteRows(first, RowIndexes.of(0)));

        assertThatThrownBy(stale::apply).isInstanceOf(ConcurrentCommitException.class);
        Optimize.plan(table.log).apply();
        assertThat(table.rows("FROM t")).containsExactlyInAnyOrder("1", "2");
    }

    @Test
    void statisticsThatNoFooterGivesComeFromTheRows() throws IOException, SQLException {
        table.create("f DOUBLE, s STRUCT<a: ARRAY<INT>>", List.of(), "enableDeletionVectors=true");
        AddFile first = table.add("SELECT range::DOUBLE AS f, {a: NULL::INT[]} AS s FROM range(3)");
        table.add("SELECT 9::DOUBLE AS f");
        table.change(change -> change.deleteRows(first, RowIndexes.of(2)));

        RowStatistics.plan(table.log).apply();

        Snapshot snapshot = table.log.snapshot();
        assertThat(table.files())
                .map(file -> FileStatistics.of(snapshot, file).orElseThrow())
                .map(found -> found.max("f").orElseThrow() + " "
                        + found.nullCount("s.a").orElseThrow() + " " + found.isTightBounds())
                .containsExactlyInAnyOrder("2.0 3 false", "9.0 1 true");
        assertThat(RowStatistics.plan(table.log).getFiles().getCount()).isZero();
    }

    @Test
    void aVariantIsRefusedByThePlan() {
        table.create("id INT, v VARIANT", List.of());

        assertThatThrownBy(() -> Optimize.plan(table.log))
                .isInstanceOf(UnsupportedTableException.class)
                .hasMessageContaining("Column 'v' has the type variant");
    }
}
