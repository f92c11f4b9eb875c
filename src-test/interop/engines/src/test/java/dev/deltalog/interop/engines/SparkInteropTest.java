package dev.deltalog.interop.engines;

import static dev.deltalog.interop.engines.Spark.sql;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.Metadata;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.CheckpointResult;
import dev.deltalog.runtime.expressions.Expressions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SparkInteropTest {
    private static final String ROWS = "SELECT id, zone FROM $t ORDER BY id";
    private static final StructType SCHEMA =
            StructType.of().add("id", PrimitiveType.LONG).add("zone", PrimitiveType.STRING);

    @TempDir
    Path root;

    static Stream<StringMap> properties() {
        StringMap classic = StringMap.of("delta.enableDeletionVectors", "true");
        return Stream.of(
                classic,
                classic.with("delta.checkpointPolicy", "v2")
                        .with("delta.columnMapping.mode", "id")
                        .with("delta.enableRowTracking", "true")
                        .with("delta.checkpoint.writeStatsAsStruct", "true")
                        .with("delta.checkpoint.writeStatsAsJson", "false"));
    }

    private SharedTable create(StringMap properties) {
        SharedTable table = new SharedTable(root);
        table.log
                .createTable(Metadata.builder()
                        .schemaString(SCHEMA.toJson())
                        .partitionColumns(List.of("zone"))
                        .configuration(properties)
                        .build())
                .commit("CREATE TABLE");
        return table;
    }

    private static void assertAgreement(SharedTable table, String... rows) throws IOException {
        assertThat(sql(table, ROWS)).containsExactly(rows);
        assertThat(table.countRows()).isEqualTo(rows.length);
        assertThat(Kernel.describeFiles(table.root)).isEqualTo(SharedTable.describeFiles(table.log));
        assertThat(Spark.acceptsChecksum(table)).isTrue();
    }

    @ParameterizedTest
    @MethodSource("properties")
    void sparkReadsOurTableAndCommitsOnTop(StringMap properties) throws IOException {
        SharedTable table = create(properties);
        table.append("north", 1, 3);
        table.append("south", 4, 5);
        table.deleteRow("north", 1);
        assertAgreement(table, "1:north", "3:north", "4:south", "5:south");

        CheckpointResult checkpoint = table.log.snapshot().checkpoint();
        assertThat(checkpoint.getSidecars().isEmpty()).isEqualTo(!properties.containsKey("delta.checkpointPolicy"));
        table.age();
        table.log.planCleanup().apply();
        assertThat(root.resolve("_delta_log/00000000000000000002.json")).doesNotExist();
        table.append("west", 6, 7);
        table.deleteRow("north", 0);
        table.deleteRow("west", 0);
        table.log.writeCompaction(4, 6);
        assertAgreement(table, "3:north", "4:south", "5:south", "7:west");
        assertThat(sql(table, "SELECT id FROM $t WHERE id = 5")).containsExactly("5");

        sql(table, "INSERT INTO $t VALUES (8, 'east')");
        sql(table, "DELETE FROM $t WHERE id = 4");
        table.append("east", 9, 9);
        assertAgreement(table, "3:north", "5:south", "7:west", "8:east", "9:east");
        assertThat(sql(table, "DESCRIBE HISTORY $t LIMIT 1").get(0)).contains("WRITE", "Append", "deltalog");
    }

    @ParameterizedTest
    @MethodSource("properties")
    void orderedAndIncrementalCheckpointsOutliveSparksCleanUp(StringMap properties) throws IOException {
        SharedTable table = create(properties);
        List<String> zones = List.of("west", "east", "south", "north");
        for (int id = 0; id < 6; id++) {
            table.append(zones.get(id % zones.size()), id, id);
        }
        List<org.apache.hadoop.fs.Path> first = table.checkpointInSidecarsOf(2);
        table.append("centre", 6, 6);
        table.log
                .snapshot()
                .newTransaction()
                .replaceWhere(Expressions.parse("zone = 'east'"))
                .commit("DELETE");
        List<org.apache.hadoop.fs.Path> second = table.checkpointInSidecarsOf(2);
        table.append("east", 7, 7);
        String[] rows = {"0:west", "2:south", "3:north", "4:west", "6:centre", "7:east"};
        assertAgreement(table, rows);

        table.age();
        table.log.snapshot().newTransaction().withoutCheckpoint().commit("NOTHING");
        Spark.cleanUp(root);

        assertThat(root.resolve("_delta_log/00000000000000000006.json")).doesNotExist();
        if (properties.containsKey("delta.checkpointPolicy")) {
            assertThat(second).containsAll(first.subList(1, 3));
            assertThat(first)
                    .map(sidecar -> Files.exists(Path.of(sidecar.toUri())))
                    .containsExactly(false, true, true);
        }
        assertAgreement(table, rows);
        assertThat(sql(table, "SELECT id FROM $t WHERE zone = 'west' ORDER BY id"))
                .containsExactly("0", "4");
    }

    @Test
    void weCommitOnTopOfSparksTable() throws IOException {
        SharedTable table = new SharedTable(root);
        sql(table, """
                CREATE TABLE $t (id BIGINT, zone STRING) USING delta PARTITIONED BY (zone) TBLPROPERTIES (
                  'delta.columnMapping.mode' = 'name', 'delta.enableRowTracking' = 'true',
                  'delta.enableInCommitTimestamps' = 'true', 'delta.enableDeletionVectors' = 'true',
                  'delta.checkpointInterval' = '2')""");
        sql(table, "INSERT INTO $t SELECT id, 'north' FROM range(1, 5, 1, 1)");
        sql(table, "DELETE FROM $t WHERE id = 1");

        table.append("south", 5, 6);
        table.deleteRow("north", 2);
        table.log
                .snapshot()
                .newTransaction()
                .updateSchema(SCHEMA.add("a note", PrimitiveType.STRING))
                .commit("ADD COLUMNS");
        assertAgreement(table, "2:north", "4:north", "5:south", "6:south");

        sql(table, "INSERT INTO $t VALUES (7, 'west', 'hello')");
        assertThat(sql(
                        table,
                        "SELECT id, _metadata.row_id, _metadata.row_commit_version, `a note` FROM $t ORDER BY id"))
                .containsExactly("2:1:1:null", "4:3:1:null", "5:4:3:null", "6:5:3:null", "7:6:6:hello");
        assertThat(Kernel.describeFiles(table.root)).isEqualTo(SharedTable.describeFiles(table.log));
    }

    @Test
    void sparkFollowsFeaturesThatWeEnableMidway() throws IOException {
        SharedTable table = create(StringMap.of());
        table.append("north", 1, 2);
        table.log
                .snapshot()
                .newTransaction()
                .setProperty("delta.columnMapping.mode", "name")
                .setProperty("delta.enableRowTracking", "true")
                .setProperty("delta.enableInCommitTimestamps", "true")
                .upgradeProtocol()
                .commit("SET TBLPROPERTIES");
        table.append("south", 3, 3);
        sql(table, "INSERT INTO $t VALUES (4, 'west')");

        assertThat(sql(table, "SELECT id, zone, _metadata.row_id FROM $t ORDER BY id"))
                .containsExactly("1:north:0", "2:north:1", "3:south:2", "4:west:3");
        try (var history = table.log.history()) {
            var ours = history.filter(commit -> commit.getVersion() == 3)
                    .findFirst()
                    .orElseThrow();
            assertThat(sql(table, "SELECT max(id) FROM $t TIMESTAMP AS OF '" + ours.getTimestamp() + "'"))
                    .containsExactly("3");
        }
    }
}
