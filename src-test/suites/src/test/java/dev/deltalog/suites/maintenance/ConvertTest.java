package dev.deltalog.suites.maintenance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.ConcurrentCommitException;
import dev.deltalog.runtime.LogVerification;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.datafiles.SampleFile;
import dev.deltalog.runtime.maintenance.Convert;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConvertTest {
    private static final StructType NONE = StructType.of();

    @TempDir
    Path folder;

    private TableFixture fixture;

    @BeforeEach
    void open() {
        fixture = new TableFixture(folder);
    }

    private void write(String... paths) {
        Stream.of(paths).forEach(path -> SampleFile.ofIds(1, 2).writeTo(folder.resolve(path)));
    }

    @Test
    void aPlanChangesNothingUntilItIsApplied() throws IOException {
        write("_k=a%3Ab c+d/n=007/one", "_k=__HIVE_DEFAULT_PARTITION__/n=1/deeper/two", "_temporary/x", ".hidden");
        SampleFile.ofIds().writeTo(folder.resolve("_k=e/n=1/empty"));
        Files.createFile(folder.resolve("_SUCCESS"));

        Convert plan = Convert.plan(fixture.log, StructType.fromSql("_K STRING, n INT"));

        assertThat(fixture.log.exists()).isFalse();
        assertThat(plan.getFiles().getCount()).isEqualTo(2);
        assertThat(plan.getEmptyFiles().getExamples()).containsExactly("_k=e/n=1/empty");
        assertThat(plan.apply().orElseThrow().getCheckpoint()).isPresent();
        assertThat(fixture.live())
                .extracting(
                        file -> file.getPath() + " " + file.getPartitionValues().values())
                .containsExactly(
                        "_k=__HIVE_DEFAULT_PARTITION__/n=1/deeper/two [null, 1]",
                        "_k=a%253Ab%20c+d/n=007/one [a:b c+d, 007]");
        assertThat(fixture.log.snapshot().getMetadata()).isEqualTo(plan.getMetadata());
        assertThat(LogVerification.of(fixture.log).getProblems()).isEmpty();
        assertThat(Convert.plan(fixture.log, NONE))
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

        Convert.plan(fixture.log, StructType.fromSql("p BIGINT")).apply();

        assertThat(fixture.log.snapshot().getMetadata().schema())
                .isEqualTo(StructType.fromSql("a INT, p BIGINT, s STRUCT<x: INT, y: FLOAT>, t TIMESTAMP_NTZ"));
        assertThat(fixture.log.snapshot().getFeatures().getSupported()).contains("timestampNtz");
        assertThat(fixture.live().get(0).getStats().orElseThrow().replace("\"", ""))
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

        assertThatThrownBy(
                        () -> Convert.plan(fixture.log, partitions.isEmpty() ? NONE : StructType.fromSql(partitions)))
                .isInstanceOf(DeltaLogException.class)
                .hasMessageContainingAll(folder.toString(), message);
    }

    @Test
    void oneOddFileFailsThePlan() throws IOException {
        write("a");
        SampleFile.of("optional int32 id;").writeTo(folder.resolve("b"));
        assertThatThrownBy(() -> Convert.plan(fixture.log, NONE))
                .hasMessageEndingWith("/b: column 'id' is integer, but long in an earlier file");

        Files.writeString(folder.resolve("b"), "Some notes on the data");
        assertThatThrownBy(() -> Convert.plan(fixture.log, NONE))
                .hasMessageContainingAll("/b: ", "is not Parquet", "move it out of the directory");
    }

    @Test
    void aLinkToAFileCountsAndOneToADirectoryIsRefused() throws IOException {
        write("_store/a");
        Files.createSymbolicLink(folder.resolve("a"), folder.resolve("_store/a"));
        assertThat(Convert.plan(fixture.log, NONE).getFiles().getSizeInBytes())
                .isEqualTo(Files.size(folder.resolve("a")));

        Files.createSymbolicLink(folder.resolve("all"), folder.resolve("_store"));
        assertThatThrownBy(() -> Convert.plan(fixture.log, NONE)).hasMessageContaining("/all is neither");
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
        assertThat(Convert.plan(fixture.log, NONE).getFiles().getExamples()).containsExactly("a b", "new");

        Files.delete(folder.resolve("new"));
        assertThatThrownBy(() -> Convert.plan(fixture.log, NONE)).hasMessageContaining("_spark_metadata lists new");
    }

    @Test
    void propertiesTurnFeaturesOn() {
        write("a", "b");
        assertThat(Convert.plan(fixture.log, NONE, Map.of("delta.columnMapping.mode", "name"))
                        .getMetadata()
                        .schema()
                        .getFields())
                .extracting(StructField::physicalName)
                .containsExactly("id");
        assertThatThrownBy(() -> Convert.plan(fixture.log, NONE, Map.of("delta.columnMapping.mode", "id")))
                .hasMessageContaining("no field id");

        Convert.plan(fixture.log, NONE, Map.of("delta.enableRowTracking", "true", "delta.enableChangeDataFeed", "true"))
                .apply();

        assertThat(fixture.live())
                .extracting(file -> file.getBaseRowId().orElseThrow())
                .containsExactly(0L, 2L);
    }

    @Test
    void aLatePlanIsRefused() {
        write("a");
        Convert early = Convert.plan(fixture.log, NONE);
        write("b");
        Convert loser = Convert.plan(fixture.log, NONE);

        assertThatThrownBy(early::apply).hasMessageContaining("b was written or deleted after the plan was made");
        Convert.plan(fixture.log, NONE).apply();
        assertThatThrownBy(loser::apply).isInstanceOf(ConcurrentCommitException.class);
        assertThat(fixture.log.snapshot().getVersion()).isZero();
    }
}
