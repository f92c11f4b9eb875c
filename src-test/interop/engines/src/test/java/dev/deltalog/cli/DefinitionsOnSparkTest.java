package dev.deltalog.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.interop.engines.Spark;
import dev.deltalog.interop.engines.Twins;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Snapshot;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Our {@code create} and {@code alter}, against Spark's CREATE TABLE, ALTER TABLE and DROP FEATURE. */
class DefinitionsOnSparkTest {
    private static final String BOUNDARY = "delta.requireCheckpointProtectionBeforeVersion";

    @TempDir
    Path folder;

    /** Gives what the command printed. */
    private static String run(int status, String command, Twins twins, String... options) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        String[] words = Stream.concat(Stream.of(command, twins.ours().toString()), Stream.of(options))
                .toArray(String[]::new);
        PrintStream err = System.err;
        try {
            int actual = Main.run(new Terminal(InputStream.nullInputStream(), out, out, false, false), words);
            assertThat(actual).as("%s", out).isEqualTo(status);
        } finally {
            // The command line silences it for the whole JVM.
            System.setErr(err);
        }
        return out.toString(UTF_8);
    }

    /** All that defines a table, but for random names, and for the boundary, which depends on the number of commits. */
    private static List<Object> definition(DeltaLog log) {
        Snapshot snapshot = log.snapshot();
        return List.of(
                snapshot.getProtocol().getMinReaderVersion(),
                snapshot.getProtocol().getMinWriterVersion(),
                snapshot.getFeatures().getSupported(),
                StructType.fromJson(snapshot.getSchema().toJson().replaceAll("col-[-0-9a-f]{36}", "col-random")),
                snapshot.getMetadata().getPartitionColumns(),
                snapshot.getMetadata().getConfiguration().without(BOUNDARY),
                snapshot.getDomainMetadata());
    }

    private static void assertSameDefinition(Twins twins) {
        assertThat(definition(twins.log())).isEqualTo(definition(twins.sparksLog()));
    }

    private static void drop(Twins twins, String... features) {
        for (String feature : features) {
            run(0, "alter", twins, "--drop-feature", feature);
            twins.runOnSparks("ALTER TABLE $t DROP FEATURE " + feature);
            assertSameDefinition(twins);
        }
    }

    private static void writeToBoth(Twins twins, String statement) {
        Twins.write(twins.ours(), statement);
        Twins.write(twins.sparks(), statement);
    }

    @Test
    void createAndAlter() {
        Twins twins = new Twins(folder.resolve("ours"), folder.resolve("sparks"));
        String columns = "id BIGINT NOT NULL COMMENT 'it\\'s', code VARCHAR(3), at TIMESTAMP_NTZ,"
                + " s STRUCT<x: INT, m: MAP<STRING, ARRAY<DECIMAL(5,2)>>>";
        run(
                0,
                "create",
                twins,
                "--schema",
                columns,
                "--cluster-by=id,s.x",
                "--property=delta.enableChangeDataFeed=true");
        twins.runOnSparks("CREATE TABLE $t (" + columns
                + ") USING delta CLUSTER BY (id, s.x) TBLPROPERTIES ('delta.enableChangeDataFeed' = 'true')");
        assertSameDefinition(twins);
        writeToBoth(twins, "INSERT INTO $t VALUES (1, 'abc', NULL, named_struct('x', 2, 'm', NULL))");

        run(
                0,
                "alter",
                twins,
                "--set=delta.columnMapping.mode=name",
                "--upgrade-protocol",
                "--drop-column=at",
                "--rename-column=s.x=east",
                "--add-column=s.y DOUBLE",
                "--cluster-by=s.east");
        Twins.write(twins.sparks(), """
                ALTER TABLE $t SET TBLPROPERTIES ('delta.columnMapping.mode' = 'name');
                ALTER TABLE $t DROP COLUMN at;
                ALTER TABLE $t RENAME COLUMN s.x TO east;
                ALTER TABLE $t ADD COLUMN s.y DOUBLE;
                ALTER TABLE $t CLUSTER BY (s.east)""");

        assertSameDefinition(twins);
        assertThat(twins.assertSameRows()).containsExactly("[1,abc,[2,null,null]]");
    }

    @Test
    void dropVectorsRowTrackingAndDomains() throws IOException {
        Twins twins = Twins.writtenBySpark(folder, Twins.RICH_TABLE, "DELETE FROM $t WHERE id IN (0, 1)");
        assertThat(run(1, "alter", twins, "--drop-feature=deletionVectors")).contains("2 files", "rewritten first");
        assertThat(run(1, "alter", twins, "--drop-feature=columnMapping")).contains("3 files", "logical names");
        Twins.write(twins.sparks(), "REORG TABLE $t APPLY (PURGE)");
        Twins purged = Twins.copiedFrom(twins.sparks(), folder.resolve("purged"));

        drop(purged, "deletionVectors", "rowTracking", "domainMetadata");

        purged.assertSameLiveFiles();
        assertThat(tombstones(purged.log()))
                .isEqualTo(tombstones(purged.sparksLog()))
                .anyMatch(path -> path.endsWith(".bin"));
        assertThat(purged.assertSameRows()).hasSize(10);
        assertThat(Spark.rows(purged.ours(), "SELECT * FROM $t VERSION AS OF 2"))
                .hasSize(10);
    }

    @Test
    void widenTypesAndDropNotNull() throws IOException {
        Twins twins = Twins.writtenBySpark(folder, """
                CREATE TABLE $t (id INT NOT NULL, s STRUCT<x: FLOAT>, l ARRAY<SMALLINT>) USING delta
                  TBLPROPERTIES ('delta.enableTypeWidening' = 'true');
                INSERT INTO $t VALUES (1, named_struct('x', 1.5F), array(1))""");
        run(
                0,
                "alter",
                twins,
                "--alter-column=id BIGINT",
                "--alter-column=s.x DOUBLE",
                "--alter-column=l.element INT",
                "--drop-not-null=id");
        Stream.of("id TYPE BIGINT", "s.x TYPE DOUBLE", "l.element TYPE INT", "id DROP NOT NULL")
                .forEach(change -> twins.runOnSparks("ALTER TABLE $t ALTER COLUMN " + change));
        assertSameDefinition(twins);
        writeToBoth(
                twins, "INSERT INTO $t VALUES (NULL, named_struct('x', 0.1D), array(70000)), (5000000000, NULL, NULL)");

        assertThat(twins.assertSameRows()).hasSize(3);
    }

    @Test
    void dropWideningMappingAndProtection() throws IOException {
        Twins twins = Twins.writtenBySpark(folder, """
                CREATE TABLE $t (id INT, l ARRAY<SMALLINT>) USING delta TBLPROPERTIES (
                  'delta.enableTypeWidening' = 'true', 'delta.checkpointPolicy' = 'v2', 'delta.enableInCommitTimestamps' = 'true',
                  'delta.dropFeatureTruncateHistory.retentionDuration' = '0 hours');
                INSERT INTO $t VALUES (1, array(1));
                ALTER TABLE $t ALTER COLUMN l.element TYPE INT;
                INSERT INTO $t VALUES (2, array(70000));
                ALTER TABLE $t SET TBLPROPERTIES ('delta.columnMapping.mode' = 'name')""");
        assertThat(run(1, "alter", twins, "--drop-feature=typeWidening")).contains("1 file ");
        writeToBoth(twins, "DELETE FROM $t WHERE id = 1");

        drop(twins, "inCommitTimestamp", "typeWidening", "columnMapping", "v2Checkpoint");
        run(0, "alter", twins, "--drop-feature=checkpointProtection", "--truncate-history");

        assertThat(twins.log().snapshot().getProtocol().getMinWriterVersion()).isEqualTo(2);
        writeToBoth(twins, "INSERT INTO $t VALUES (3, NULL)");
        assertThat(twins.assertSameRows()).hasSize(2);
    }

    private static List<String> tombstones(DeltaLog log) {
        try (Stream<RemoveFile> tombstones = log.snapshot().tombstones()) {
            return tombstones.map(RemoveFile::getPath).sorted().toList();
        }
    }
}
