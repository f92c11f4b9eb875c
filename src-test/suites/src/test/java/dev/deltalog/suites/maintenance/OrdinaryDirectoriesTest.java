package dev.deltalog.suites.maintenance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.LogVerification;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.datafiles.DataFiles;
import dev.deltalog.runtime.datafiles.SampleFile;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.maintenance.Convert;
import dev.deltalog.runtime.maintenance.Register;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Directories as pandas, Polars, DuckDB and EMR leave them. Each file is converted, and described again as {@code add} would. */
class OrdinaryDirectoriesTest {
    @TempDir
    Path folder;

    private TableFixture fixture;

    @BeforeEach
    void open() {
        fixture = new TableFixture(folder);
    }

    private AddFile convertAndDescribe(SampleFile file, String directory, String partitions) {
        var location = file.writeTo(folder.resolve(directory).resolve("f"));
        Snapshot table = Convert.plan(fixture.log, StructType.fromSql(partitions))
                .apply()
                .orElseThrow()
                .snapshot();
        Register.plan(
                        table,
                        List.of(DataFiles.of(table)
                                .describe(file.writeTo(folder.resolve(directory).resolve("g")))))
                .apply();
        try (Stream<AddFile> files = fixture.log.snapshot().files()) {
            List<AddFile> both = files.toList();
            assertThat(both).hasSize(2);
            assertThat(both.get(0).getPartitionValues())
                    .as(location.toString())
                    .isEqualTo(both.get(1).getPartitionValues());
            assertThat(both.get(0).getStats()).isEqualTo(both.get(1).getStats());
            return both.get(0);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            k=                                      | STRING |
            k=                                      | INT    |
            k=2025-02-19 00%3A00%3A00               | DATE   | 2025-02-19
            k=2025-02-19%2000%3A00%3A00.000000000   | DATE   | 2025-02-19
            k=2025-02-19T00%3A00%3A00%2B01%3A00     | DATE   | 2025-02-19
            k=2025-02-19 00%3A00%3A00               | STRING | 2025-02-19 00:00:00
            """)
    void aDirectoryGivesItsValue(String directory, String type, @Nullable String logged) {
        assertThat(convertAndDescribe(SampleFile.ofIds(1), directory, "k " + type)
                        .getPartitionValues())
                .isEqualTo(StringMap.of("k", logged));
    }

    @Test
    void aGivenDateMayBeAMidnight() {
        DataFiles files = DataFiles.of(fixture.log.createTable(Metadata.builder()
                .schemaString(StructType.fromSql("id BIGINT, k DATE").toJson())
                .partitionColumns(List.of("k"))
                .build()));

        assertThat(files.describe(SampleFile.ofIds(1).writeTo(folder.resolve("f")), Map.of("k", "2025-02-19 00:00:00"))
                        .getPartitionValues())
                .isEqualTo(StringMap.of("k", "2025-02-19"));
    }

    @ParameterizedTest
    @CsvSource({"low, high, medium", "high, high, medium", "abcdef, abc, abd", "'', '', ''"})
    void boundsNeedOnlyEncloseThePartitionValue(String value, String min, String max) {
        SampleFile file = SampleFile.of("optional binary k (STRING); optional binary x (STRING);")
                .row(row -> row.append("k", value).append("x", value))
                .stats(stats -> stats.setMin_value(min.getBytes(UTF_8)).setMax_value(max.getBytes(UTF_8)));

        assertThat(convertAndDescribe(file, "k=" + value, "k STRING")
                        .getPartitionValues()
                        .get("k"))
                .isEqualTo(value.isEmpty() ? null : value);
    }

    @ParameterizedTest
    @ValueSource(strings = {"TIMESTAMP(NANOS,false)", "TIMESTAMP(NANOS,true)", "TIME(MICROS,false)"})
    void aFilesCopyOfAPartitionColumnMayHaveAnyType(String stored) {
        SampleFile file = SampleFile.of("optional int64 AT (" + stored + "); optional int64 id;")
                .row(row -> row.append("AT", 5L));

        assertThat(convertAndDescribe(file, "at=2025-02-19 13%3A00%3A00.000000000", "at TIMESTAMP_NTZ")
                        .getPartitionValues())
                .isEqualTo(StringMap.of("at", "2025-02-19 13:00:00"));
    }

    @Test
    void emptyFilesAndFolderMarkersAreCounted() throws IOException {
        SampleFile.ofIds(1).writeTo(folder.resolve("k=1/f"));
        Files.createFile(folder.resolve("k=1_$folder$"));
        Files.createFile(folder.resolve("k=1/a.parquet"));
        Files.writeString(folder.resolve("k=2_$folder$"), "\n");

        Convert plan = Convert.plan(fixture.log, StructType.fromSql("k INT"));

        assertThat(plan.getEmptyFiles().getExamples()).containsExactly("k=1/a.parquet", "k=1_$folder$", "k=2_$folder$");
        assertThat(plan.getFiles().getExamples()).containsExactly("k=1/f");
        assertThat(plan.apply()).isPresent();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " = 7"})
    void aNameThatNeedsMappingKeepsItsPlaceInTheFiles(String id) {
        SampleFile file = SampleFile.of("repeated group s { optional int32 x" + id + "; } optional int32 n;")
                .row(row -> row.append("n", 1));

        AddFile add = convertAndDescribe(file, "Order Day=1", "`Order Day` INT");

        Metadata metadata = fixture.log.snapshot().getMetadata();
        assertThat(metadata.getConfiguration()).containsEntry("delta.columnMapping.mode", "name");
        assertThat(TableDefinition.of(metadata).fields())
                .hasSize(4)
                .allMatch(field -> field.path().equals(field.physicalPath()));
        assertThat(add.getPartitionValues()).isEqualTo(StringMap.of("Order Day", "1"));
        assertThat(LogVerification.of(fixture.log).getProblems()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -1                         | __HIVE_DEFAULT_PARTITION__ | INT
            1                          | 3000000000                 | BIGINT
            1                          | 1.5                        | DOUBLE
            1.1                        | 1.10                       | STRING
            12345                      | 01234                      | STRING
            true                       | False                      | BOOLEAN
            2025-02-19                 | 2025-02-20 00%3A00%3A00    | DATE
            2025-02-19 00%3A00%3A00    | 2025-02-19 13%3A00%3A00    | TIMESTAMP_NTZ
            2025-02-19 13%3A00%3A00Z   | ''                         | TIMESTAMP
            2025-02-19                 | soon                       | STRING
            ''                         | __HIVE_DEFAULT_PARTITION__ | STRING
            """)
    void theSuggestedTypeFitsEveryValue(String one, String other, String type) {
        Stream.of(one, other).forEach(value -> SampleFile.ofIds(1).writeTo(folder.resolve("k=" + value + "/f")));

        assertThatThrownBy(() -> Convert.plan(fixture.log, StructType.of()))
                .hasMessageContainingAll("--partition-by 'k " + type + "'", "StructType.fromSql(\"k " + type + "\")");
        assertThat(Convert.plan(fixture.log, StructType.fromSql("k " + type))
                        .getFiles()
                        .getCount())
                .isEqualTo(2);
    }

    @Test
    void theSuggestionStaysTextInAShell() {
        SampleFile.ofIds(1).writeTo(folder.resolve("it's $HOME=1/b=x/f"));

        assertThatThrownBy(() -> Convert.plan(fixture.log, StructType.of()))
                .hasMessageContaining("--partition-by '`it'\\''s $HOME` INT, b STRING'");
    }
}
