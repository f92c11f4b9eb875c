package dev.deltalog.suites.maintenance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.ConcurrentCommitException;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.LogVerification;
import dev.deltalog.runtime.datafiles.SampleFile;
import dev.deltalog.runtime.maintenance.Convert;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConvertTest {
    private static final StructType NONE = StructType.of();

    @TempDir
    Path folder;

    private DeltaLog log() {
        return DeltaLog.forTable(new Configuration(false), folder.toString());
    }

    private void write(String... paths) {
        Stream.of(paths).forEach(path -> SampleFile.ofIds(1, 2).writeTo(folder.resolve(path)));
    }

    private List<AddFile> live() {
        try (Stream<AddFile> files = log().snapshot().files()) {
            return files.sorted(Comparator.comparing(AddFile::getPath)).toList();
        }
    }

    @Test
    void aPlanChangesNothingUntilItIsApplied() throws IOException {
        write("_k=a%3Ab c+d/n=007/one", "_k=__HIVE_DEFAULT_PARTITION__/n=1/deeper/two", "_temporary/x", ".hidden");
        SampleFile.ofIds().writeTo(folder.resolve("_k=e/n=1/empty"));
        Files.createFile(folder.resolve("_SUCCESS"));

        Convert plan = Convert.plan(log(), StructType.fromSql("_K STRING, n INT"));

        assertThat(log().exists()).isFalse();
        assertThat(plan.getFiles().getCount()).isEqualTo(2);
        assertThat(plan.getEmptyFiles().getExamples()).containsExactly("_k=e/n=1/empty");
        assertThat(plan.apply().orElseThrow().getCheckpoint()).isPresent();
        assertThat(live())
                .extracting(
                        file -> file.getPath() + " " + file.getPartitionValues().values())
                .containsExactly(
                        "_k=__HIVE_DEFAULT_PARTITION__/n=1/deeper/two [null, 1]",
                        "_k=a%253Ab%20c+d/n=007/one [a:b c+d, 007]");
        assertThat(log().snapshot().getMetadata()).isEqualTo(plan.getMetadata());
        assertThat(LogVerification.of(log()).getProblems()).isEmpty();
        assertThat(Convert.plan(log(), NONE))
                .matches(Convert::isAlreadyTable)
                .matches(again -> again.apply().isEmpty());
    }

    @Test
    void theSchemaIsTheUnionOfAllFooters() {
        SampleFile.of("required int32 a (INT_8); optional int32 p; optional group s { required int32 x; }")
                .row(row -> row.add("a", 1))
                .writeTo(folder.resolve("p=1/1"));
        SampleFile.of(
                        "optional int64 t (TIMESTAMP(MICROS,false)); optional int32 A; optional group s { optional float y; }")
                .row(row -> row.add("A", 1000))
                .writeTo(folder.resolve("p=1/2"));

        Convert.plan(log(), StructType.fromSql("p BIGINT")).apply();

        assertThat(log().snapshot().getMetadata().schema())
                .isEqualTo(StructType.fromSql("a INT, p BIGINT, s STRUCT<x: INT, y: FLOAT>, t TIMESTAMP_NTZ"));
        assertThat(log().snapshot().getFeatures().getSupported()).contains("timestampNtz");
        assertThat(live().get(0).getStats().orElseThrow().replace("\"", ""))
                .isEqualTo("{numRecords:1,minValues:{a:1},maxValues:{a:1},nullCount:{a:0,s:{x:1,y:1},t:1}}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            p=1/f           | ''           | the partition columns [p], but none were given
            f               | p INT        | the partition columns [], but [p] were given
            q=1/p=1/f       | p INT, q INT | [q, p], but [p, q] were given
            p=x/f           | p INT        | is not a value of type integer
            p=2025-02-19 00:00:01/f | p DATE | is not a value of type date
            at 12:30        | ''           | with a colon in its name
            _only           | ''           | there are no data files
            t/_delta_log/0  | ''           | is the log of another table
            id=3/f          | id BIGINT    | its own column of that name holds values from
            id=/f           | id BIGINT    | its partition has id = null
            """)
    void aDirectoryThatDoesNotMatchIsRefused(String path, String partitions, String message) {
        write(path);

        assertThatThrownBy(() -> Convert.plan(log(), partitions.isEmpty() ? NONE : StructType.fromSql(partitions)))
                .isInstanceOf(DeltaLogException.class)
                .hasMessageContainingAll(folder.toString(), message);
    }

    @Test
    void oneOddFileFailsThePlan() throws IOException {
        write("a");
        SampleFile.of("optional int32 id;").writeTo(folder.resolve("b"));
        assertThatThrownBy(() -> Convert.plan(log(), NONE))
                .hasMessageEndingWith("/b: column 'id' is integer, but long in an earlier file");

        Files.writeString(folder.resolve("b"), "Some notes on the data");
        assertThatThrownBy(() -> Convert.plan(log(), NONE))
                .hasMessageContainingAll("/b: ", "is not Parquet", "move it out of the directory");
    }

    @Test
    void aLinkToAFileCountsAndOneToADirectoryIsRefused() throws IOException {
        write("_store/a");
        Files.createSymbolicLink(folder.resolve("a"), folder.resolve("_store/a"));
        assertThat(Convert.plan(log(), NONE).getFiles().getSizeInBytes()).isEqualTo(Files.size(folder.resolve("a")));

        Files.createSymbolicLink(folder.resolve("all"), folder.resolve("_store"));
        assertThatThrownBy(() -> Convert.plan(log(), NONE)).hasMessageContaining("/all is neither");
    }

    @Test
    void onlyWhatAStreamCommittedCounts() throws IOException {
        write("old", "a b", "new", "failed");
        Path sink = Files.createDirectory(folder.resolve("_spark_metadata"));
        for (var batch : Map.of("0", "old", "1.compact", "a b", "2", "new").entrySet()) {
            Files.writeString(
                    sink.resolve(batch.getKey()),
                    "v1\n{\"path\":\"" + folder.resolve(batch.getValue()).toUri() + "\",\"action\":\"add\"}");
        }
        assertThat(Convert.plan(log(), NONE).getFiles().getExamples()).containsExactly("a b", "new");

        Files.delete(folder.resolve("new"));
        assertThatThrownBy(() -> Convert.plan(log(), NONE)).hasMessageContaining("_spark_metadata lists new");
    }

    @Test
    void propertiesTurnFeaturesOn() {
        write("a", "b");
        assertThat(Convert.plan(log(), NONE, Map.of("delta.columnMapping.mode", "name"))
                        .getMetadata()
                        .schema()
                        .getFields())
                .extracting(StructField::physicalName)
                .containsExactly("id");
        assertThatThrownBy(() -> Convert.plan(log(), NONE, Map.of("delta.columnMapping.mode", "id")))
                .hasMessageContaining("no field id");

        Convert.plan(log(), NONE, Map.of("delta.enableRowTracking", "true", "delta.enableChangeDataFeed", "true"))
                .apply();

        assertThat(live()).extracting(file -> file.getBaseRowId().orElseThrow()).containsExactly(0L, 2L);
    }

    @Test
    void aLatePlanIsRefused() {
        write("a");
        Convert early = Convert.plan(log(), NONE);
        write("b");
        Convert loser = Convert.plan(log(), NONE);

        assertThatThrownBy(early::apply).hasMessageContaining("b was written or deleted after the plan was made");
        Convert.plan(log(), NONE).apply();
        assertThatThrownBy(loser::apply).isInstanceOf(ConcurrentCommitException.class);
        assertThat(log().snapshot().getVersion()).isZero();
    }
}
