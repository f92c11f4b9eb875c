package dev.deltalog.suites.query;

import static dev.deltalog.suites.support.Reported.log;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.Commit;
import dev.deltalog.runtime.DeletionVectors;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.FileLocations;
import dev.deltalog.runtime.FileStatistics;
import dev.deltalog.runtime.PartitionValues;
import dev.deltalog.runtime.RowIndexes;
import dev.deltalog.runtime.Scan;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.expressions.Expressions;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;

/** The {@code also} of each reported case, as far as it is about reading. Each test has its case's name. */
class ReportedReadingTest {
    private static final Configuration CONF = new Configuration(false);

    @Test
    void checkpointAtZero() {
        assertThat(paths(log("checkpoint-at-zero").snapshotAt(0).files())).containsExactly("a.parquet", "b.parquet");
    }

    @Test
    void commitInfoAnyJson() {
        List<CommitInfo> infos = log("commit-info-any-json")
                .history()
                .map(commit -> commit.getCommitInfo().orElseThrow())
                .toList();

        assertThat(infos).map(info -> info.getOperation().orElseThrow()).containsExactly("OPTIMIZE", "WRITE");
        assertThat(infos.stream()
                        .flatMap(info -> Stream.of(info.getOperationParameters(), info.getOperationMetrics()))
                        .flatMap(Optional::stream)
                        .flatMap(values -> values.asMap().values().stream())
                        .map(JsonValue::kind))
                .contains(
                        JsonValue.Kind.BOOLEAN,
                        JsonValue.Kind.NUMBER,
                        JsonValue.Kind.ARRAY,
                        JsonValue.Kind.OBJECT,
                        JsonValue.Kind.NULL);
    }

    @Test
    void dvAddBeforeRemove() {
        Snapshot snapshot = snapshot("dv-add-before-remove");

        assertThat(DeletionVectors.forTable(CONF, snapshot.getTableRoot()).deletedRows(onlyFile(snapshot)))
                .isEqualTo(RowIndexes.of(1, 2));
    }

    @Test
    void hintDangling() {
        assertThat(paths(snapshot("hint-dangling").files())).containsExactly("b.parquet", "c.parquet");
    }

    @Test
    void metadataNoSchema() {
        DeltaLog log = log("metadata-no-schema");

        assertThat(log.history().map(Commit::getVersion)).containsExactly(1L, 0L);
        assertThat(log.snapshot().getSchema().fieldNames()).contains("id");
        assertThatThrownBy(() -> log.snapshotAt(0).getSchema())
                .isInstanceOf(DeltaLogException.class)
                .hasMessageContaining("schemaString");
    }

    @Test
    void metadataNullFields() {
        Metadata metadata = snapshot("metadata-null-fields").getMetadata();

        assertThat(List.of(metadata.getName(), metadata.getDescription(), metadata.getCreatedTime()))
                .allMatch(Optional::isEmpty);
        assertThat(metadata.schema().fieldNames()).containsExactly("id", "qty");
    }

    @Test
    void partitionIsoTimestamp() {
        assertThat(kept("partition-iso-timestamp", "at = '2025-06-07T08:09:10.123456Z'"))
                .containsExactly("b.parquet");
        // The writer may have been eight hours west of UTC.
        assertThat(kept("partition-iso-timestamp", "at = '2025-02-03T12:05:06Z'"))
                .containsExactly("a.parquet");
    }

    @Test
    void partitionNull() {
        String nullZone = "zone=__HIVE_DEFAULT_PARTITION__/a.parquet";

        assertThat(partitionValues("partition-null", "zone")).containsEntry(nullZone, Optional.empty());
        assertThat(kept("partition-null", "zone IS NULL")).containsExactly(nullZone);
        assertThat(kept("partition-null", "zone = 'north'")).containsExactly("zone=north/b.parquet");
    }

    @Test
    void partitionPhysicalName() {
        assertThat(partitionValues("partition-physical-name", "Zone"))
                .isEqualTo(Map.of("k3/a.parquet", Optional.of("north"), "p8/b.parquet", Optional.of("south")));
        assertThat(kept("partition-physical-name", "Zone = 'north'")).containsExactly("k3/a.parquet");
    }

    @Test
    void pathAbsoluteRawSpace() {
        Snapshot snapshot = snapshot("path-absolute-raw-space");

        Path location = FileLocations.resolve(snapshot.getTableRoot(), onlyFile(snapshot));

        assertThat(location.toUri().getPath()).isEqualTo("/data/origin/kind=hand tools/a.parquet");
        assertThat(FileLocations.toLogPath(snapshot.getTableRoot(), location))
                .isEqualTo("file:/data/origin/kind=hand%20tools/a.parquet");
    }

    @Test
    void pathPlus() {
        Snapshot snapshot = snapshot("path-plus");

        assertThat(onlyFile(snapshot).decodedPath()).isEqualTo("kind=x+y/a.parquet");
        assertThat(FileLocations.resolve(snapshot.getTableRoot(), onlyFile(snapshot)))
                .isEqualTo(new Path(snapshot.getTableRoot(), "kind=x+y/a.parquet"));
    }

    @Test
    void pathRemoveRespelled() {
        DeltaLog log = log("path-remove-respelled");

        assertThat(paths(log.snapshot().files())).containsExactly("c.parquet");
        assertThat(log.snapshotAt(0).files())
                .hasSize(3)
                .allMatch(add -> add.remove().getPath().equals(add.getPath()));
    }

    @Test
    void schemaVoid() {
        assertThat(snapshot("schema-void").getSchema())
                .isEqualTo(StructType.of().add("id", PrimitiveType.LONG).add("spare", PrimitiveType.VOID));
    }

    @Test
    void statsAsObject() {
        Snapshot snapshot = snapshot("stats-as-object");

        assertThat(FileStatistics.of(snapshot, onlyFile(snapshot)).flatMap(FileStatistics::getNumRecords))
                .contains(4L);
        assertThat(kept("stats-as-object", "id = 5")).containsExactly("a.parquet");
        assertThat(kept("stats-as-object", "id = 10")).isEmpty();
    }

    @Test
    void statsNonFinite() {
        Scan all = snapshot("stats-non-finite").scan();
        Expression above = Expressions.parse("x > 100");

        assertThat(paths(all.filter(above).trustingFloatMaxima().files()))
                .containsExactly("a.parquet", "b.parquet", "c.parquet");
        assertThat(paths(all.trustingFloatMaxima().withoutStats().filter(above).files()))
                .containsExactly("a.parquet", "b.parquet", "c.parquet");
        assertThat(kept("stats-non-finite", "x > 100 AND x < 200"))
                .containsExactly("a.parquet", "b.parquet", "c.parquet");
        // By default d.parquet stays, as its writer may have left NaN out of the maximum.
        assertThat(paths(all.filter(above).files()))
                .containsExactly("a.parquet", "b.parquet", "c.parquet", "d.parquet");
    }

    @Test
    void statsTimestampMillis() {
        assertThat(kept("stats-timestamp-millis", "at = '2025-03-04T05:06:07.890999Z'"))
                .containsExactly("a.parquet");
        assertThat(kept("stats-timestamp-millis", "at > '2025-03-04T05:06:07.890Z'"))
                .containsExactly("a.parquet");
    }

    @Test
    void strayFiles() {
        DeltaLog log = log("stray-files");
        Instant newest = log.snapshot().timestamp().orElseThrow();

        assertThat(log.history().map(Commit::getVersion)).containsExactly(1L, 0L);
        assertThat(log.snapshotAt(newest).getVersion()).isEqualTo(1);
        assertThatThrownBy(() -> log.snapshotAt(newest.plusMillis(1))).isInstanceOf(DeltaLogException.class);
    }

    private static Map<String, Optional<Object>> partitionValues(String name, String column) {
        Snapshot snapshot = snapshot(name);
        PartitionValues values = PartitionValues.of(snapshot);
        return snapshot.files()
                .collect(toMap(
                        AddFile::getPath,
                        file -> Optional.ofNullable(values.read(file).get(column))));
    }

    private static List<String> kept(String name, String predicate) {
        return paths(snapshot(name).scan().filter(Expressions.parse(predicate)).files());
    }

    private static AddFile onlyFile(Snapshot snapshot) {
        List<AddFile> files = snapshot.files().toList();
        assertThat(files).hasSize(1);
        return files.get(0);
    }

    private static List<String> paths(Stream<AddFile> files) {
        return files.map(AddFile::getPath).sorted().toList();
    }

    private static Snapshot snapshot(String name) {
        return log(name).snapshot();
    }
}
