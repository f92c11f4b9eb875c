package dev.deltalog.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.ActionJson;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.TableProperties;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands {@code create} and {@code alter}, and the read version of {@code commit}. */
class DefinitionCommandsTest {
    private static final Configuration HADOOP = new Configuration();
    private static final String COLUMNS = "id BIGINT NOT NULL, day DATE, s STRUCT<x: INT, l: ARRAY<STRUCT<a: INT>>>";
    private static final String ADD = """
            {"add":{"path":"a","partitionValues":{"day":null},"size":1,"modificationTime":1,"dataChange":true}}""";

    @TempDir
    Path folder;

    private Path table;

    @BeforeEach
    void create() {
        table = folder.resolve("table");
        Run.of("create", table, "--schema", COLUMNS, "--partition-by", "DAY", "--property", "owner = a=b")
                .output();
        Run.withInput(ADD, "commit", table, "-").output();
    }

    private Snapshot snapshot() {
        return DeltaLog.forTable(HADOOP, table.toString()).snapshot();
    }

    private Run alter(String... options) {
        return Run.of(
                Stream.concat(Stream.of("alter", table), Stream.of(options)).toArray());
    }

    private void mapColumns() {
        alter("--set", "delta.columnMapping.mode=name", "--upgrade-protocol").output();
    }

    @Test
    void alterWidensTypesAndDropsNotNull() {
        alter("--set=delta.enableTypeWidening=true", "--upgrade-protocol").output();

        assertThat(alter(
                                "--alter-column=s.x BIGINT",
                                "--alter-column= `s`.l.element.A type decimal(20, 2)",
                                "--drop-not-null=ID")
                        .output())
                .contains("CHANGE COLUMN");
        assertThat(snapshot().getSchema().toSqlColumns())
                .isEqualTo("id BIGINT, day DATE, s STRUCT<x: BIGINT, l: ARRAY<STRUCT<a: DECIMAL(20,2)>>>");
        assertThat(snapshot().getMetadata().getSchemaString().orElseThrow()).contains("delta.typeChanges");
    }

    @Test
    void createMakesATableOnce() {
        assertThat(snapshot().getSchema().toSqlColumns()).isEqualTo(COLUMNS);
        assertThat(snapshot().getMetadata().getPartitionColumns()).containsExactly("day");
        assertThat(snapshot().getProperties().get("owner")).contains("a=b");
        assertThat(Run.of("create", table, "--schema", "a INT").errorWithStatus(1))
                .contains("exists already");
        assertThat(Run.of("create", folder, "--schema", "a INT", "--property", "delta.apendOnly=true")
                        .errorWithStatus(2))
                .contains("delta.appendOnly");
    }

    @Test
    void clusteringFollowsTheOptions() {
        table = folder.resolve("clustered");
        Run.of(
                        "create",
                        table,
                        "--schema=`a,b` INT, s STRUCT<x: INT>",
                        "--cluster-by=`a,b`, s.x",
                        "--property=delta.columnMapping.mode=name")
                .output();
        assertThat(snapshot().getDomainMetadata().get("delta.clustering").getConfiguration())
                .contains(snapshot().getSchema().physicalPath(List.of("s", "x")).orElseThrow())
                .contains(snapshot().getSchema().physicalPath(List.of("a,b")).orElseThrow());

        assertThat(alter("--cluster-by", "none", "--json").values("operation")).containsExactly("\"CLUSTER BY\"");
        assertThat(snapshot().getDomainMetadata().get("delta.clustering").getConfiguration())
                .contains(":[]");
    }

    @Test
    void alterMakesAllItsChangesInOneCommit() {
        assertThat(alter(
                                "--add-column=s.l.element.`b.c` STRING",
                                "--add-column=d DOUBLE, n DECIMAL(5,2) COMMENT 'e.g. 1.5'",
                                "--drop-column=ID",
                                "--rename-column=s.x=s.east",
                                "--rename-column=day=on day",
                                "--set=delta.columnMapping.mode=name",
                                "--unset=owner",
                                "--add-feature=deletionVectors",
                                "--upgrade-protocol")
                        .output())
                .contains("version 2", "ALTER TABLE");

        Snapshot after = snapshot();
        assertThat(after.getSchema().toSqlColumns())
                .isEqualTo("`on day` DATE, s STRUCT<east: INT, l: ARRAY<STRUCT<a: INT, `b.c`: STRING>>>, d DOUBLE,"
                        + " n DECIMAL(5,2) COMMENT 'e.g. 1.5'");
        assertThat(after.getSchema().physicalPath(List.of("s", "east"))).contains(List.of("s", "x"));
        assertThat(after.getSchema().field("d").orElseThrow().physicalName()).startsWith("col-");
        assertThat(after.getMetadata().getPartitionColumns()).containsExactly("on day");
        assertThat(after.getProperties().get("owner")).isEmpty();
        assertThat(after.getFeatures().getSupported()).contains("deletionVectors", "columnMapping");
    }

    @Test
    void aColumnThatTakesADroppedNameIsNew() {
        mapColumns();

        assertThat(alter("--drop-column=id", "--add-column=id STRING").status()).isZero();
        assertThat(snapshot().getSchema().field("id").orElseThrow().physicalName())
                .startsWith("col-");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2 | --json                                         | Say what to change
            2 | --set=delta.enableDeletionVector=true          | mean delta.enableDeletionVectors
            2 | --unset=delta.enableDeletionVector             | mean delta.enableDeletionVectors
            2 | --set=owner                                    | KEY=VALUE
            2 | --set=a=1;--set=a=2                            | two values
            2 | --set=owner=me,delta.appendOnly=true           | a --set of its own
            1 | --add-feature=deletionVector                   | Did you mean deletionVectors?
            1 | --drop-column=id                               | --set delta.columnMapping.mode=name --upgrade-protocol
            2 | --set=a=1;--unset=a                            | Both
            2 | --add-column=n DAET                            | 'daet' is not a type
            2 | --add-column=s.a INT, b INT                    | of its own
            2 | --rename-column=s.x=t.x                        | cannot move
            2 | --drop-feature=rowTracking;--set=a=1           | no other change
            2 | --set=a=1;--truncate-history                   | needs --drop-feature
            2 | --alter-column=id                              | a column and its new type
            2 | --alter-column=s.x BIGINT NOT NULL             | only its type
            2 | --alter-column=s.x BIGINT, id BIGINT           | only its type
            2 | --alter-column=id DROP NOT NULL                | use --drop-not-null id
            1 | --alter-column=s.x BIGINT                      | --set delta.enableTypeWidening=true --upgrade-protocol
            1 | --alter-column=s STRUCT<x: BIGINT>             | as a whole
            1 | --alter-column=id INT;--set=delta.enableTypeWidening=true;--upgrade-protocol | type-change
            1 | --drop-not-null=di                             | no column 'di'
            1 | --set=delta.enableDeletionVectors=true         | --upgrade-protocol
            1 | --set=delta.constraints.a=id > 0;--upgrade-protocol | --row-duties-met checkConstraints
            1 | --add-column=ID INT                            | twice
            1 | --add-column=id.x INT                          | is no struct
            1 | --add-column=n INT NOT NULL                    | 'n'
            1 | --drop-column=s.y                              | no column 's.y'
            1 | --drop-column=s.x                              | column mapping
            1 | --drop-column=s.x;--add-column=s.x INT         | the values of 's.x'
            1 | --drop-feature=invariant                       | Did you mean invariants?
            """)
    void alterSaysWhyItCannot(int status, String options, String message) {
        assertThat(alter(options.split(";")).errorWithStatus(status)).contains(message);
        assertThat(snapshot().getVersion()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({
        "delta.enableChangeFeed, delta.enableChangeDataFeed",
        "delta.deletionVectors, delta.enableDeletionVectors",
        "delta.enable_row_tracking, delta.enableRowTracking",
        "delta.logRetention, delta.logRetentionDuration",
        "detla.appendOnly, delta.appendOnly",
        "appendOnly, delta.appendOnly",
        "delta.constraint.a.b, delta.constraints.a.b",
        "DELTA.APPENDONLY,",
        "delta.targetFileSize,",
        "feature.owner,",
        "owner,"
    })
    void aNearMissIsToldFromAnotherKey(String key, String meant) {
        assertThat(TableProperties.keyMeantBy(key)).isEqualTo(Optional.ofNullable(meant));
    }

    @Test
    void aNoBreakSpaceCountsAsASpace() {
        alter("--set=team\u00a0=x", "--set=delta.appendOnly=false\u00a0", "--unset=owner\u00a0")
                .output();

        assertThat(snapshot().getMetadata().getConfiguration())
                .isEqualTo(StringMap.of("team", "x", "delta.appendOnly", "false"));
    }

    @Test
    void anUnknownKeyGetsOnlyALikelySuggestion() {
        assertThat(alter("--set=delta.enableCDF=true").errorWithStatus(0))
                .contains("key is delta.enableChangeDataFeed");
        assertThat(alter("--set=delta.zzz=1").errorWithStatus(0))
                .contains("not known")
                .doesNotContain("nearest");
    }

    @Test
    void aMisspeltKeyThatTheTableHasCanBeUnset() throws IOException {
        Files.writeString(
                table.resolve("_delta_log/%020d.json".formatted(snapshot().getVersion() + 1)),
                ActionJson.write(snapshot().getMetadata().withConfiguration(StringMap.of("delta.apendOnly", "true")))
                        + "\n");

        alter("--unset", "delta.apendOnly").output();
        assertThat(snapshot().getProperties().get("delta.apendOnly")).isEmpty();
        assertThat(alter("--unset", "absent").err()).contains("warning", "no property 'absent'");
    }

    @Test
    void dropFeatureDeletesHistoryOnlyWhenTold() {
        alter("--add-feature=v2Checkpoint", "--set=delta.dropFeatureTruncateHistory.retentionDuration=0 hours")
                .output();

        assertThat(alter("--drop-feature=v2Checkpoint", "--dry-run").output())
                .contains("To do: writing 3 empty commits", "Would drop v2Checkpoint, leaving reader version 1");
        assertThat(alter("--drop-feature=v2Checkpoint", "--json").values("version"))
                .containsExactly("6");
        assertThat(alter("--drop-feature=checkpointProtection").errorWithStatus(1))
                .contains("--truncate-history");
        assertThat(alter("--drop-feature=checkpointProtection", "--truncate-history")
                        .output())
                .contains("Deleted", "in version 7, leaving reader version 1 and writer version 2.");
    }

    @Test
    void commitChecksForConflictsSinceTheReadVersion() {
        mapColumns();
        String stale = ActionJson.write(snapshot().getMetadata().withDescription("edited"));
        alter("--add-column", "s.late INT").output();

        assertThat(List.of(
                        Run.withInput(stale, "commit", table, "-", "--read-version", 2),
                        Run.withInput("{\"commitInfo\":{\"readVersion\":2}}\n" + stale, "commit", table, "-"),
                        Run.withInput(
                                "{\"commitInfo\":{\"readVersion\":2,\"timestamp\":1}}\n" + stale,
                                "commit",
                                table,
                                "-")))
                .allSatisfy(run -> assertThat(run.errorWithStatus(1)).contains("changed the table's metadata"));
        assertThat(Run.withInput(stale, "commit", table, "-", "--read-version", 9)
                        .errorWithStatus(1))
                .contains("9");

        assertThat(Run.withInput(stale, "commit", table, "-").errorWithStatus(1))
                .contains("--read-version");
    }

    @Test
    void commitTakesACopyOfAnotherTablesCommit() {
        Path copy = folder.resolve("copy");
        Run.withInput(Run.of("actions", table + "@v0", "--json").output(), "commit", copy, "-")
                .output();
        Run.of("alter", copy, "--set", "owner=other").output();

        Run behind = Run.withInput(Run.of("actions", table + "@v1", "--json").output(), "commit", copy, "-");
        assertThat(behind.out()).contains("version 2");
        assertThat(behind.err()).contains("counts as a copy");

        Stream.of("a=1", "a=2", "a=3")
                .forEach(property -> alter("--set", property).output());
        assertThat(Run.withInput(
                                Run.of("actions", table + "@v4", "--json").output(),
                                "commit",
                                copy,
                                "-",
                                "--read-version",
                                2)
                        .output())
                .contains("version 3");
    }
}
