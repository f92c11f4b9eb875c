package dev.deltalog.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.runtime.datafiles.SampleFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DataFileCommandsTest {
    @TempDir
    Path table;

    @BeforeEach
    void writeFile() {
        SampleFile.ofIds(1, 2).writeTo(table.resolve("at=a/first.parquet"));
    }

    private Run convert(Object... more) {
        return Run.of(Stream.concat(Stream.of("convert", table, "--partition-by", "at STRING"), Stream.of(more))
                .toArray());
    }

    @Test
    void convertShowsItsPlanAndCreatesOnlyWithApply() {
        assertThat(convert().output())
                .contains("Would add 1 file", "at=a/first.parquet", "id BIGINT", "Run again with --apply");
        assertThat(table.resolve("_delta_log")).doesNotExist();

        assertThat(convert("--apply", "--json").values("version")).containsExactly("0");
        assertThat(Run.of("history", table).output()).contains("CONVERT");
        assertThat(convert("--apply").output()).startsWith("Nothing to convert");
    }

    @Test
    void analyzeShowsItsPlanAndCommitsOnlyWithApply() {
        convert("--property", "delta.dataSkippingNumIndexedCols=0", "--apply").output();
        assertThat(Run.of("analyze", table).output()).contains("No statistics to change");
        Run.of("alter", table, "--set", "delta.dataSkippingNumIndexedCols=32").output();

        assertThat(Run.of("analyze", table).output())
                .contains("Would revise the statistics of 1 file", "at=a/first.parquet", "--apply");
        assertThat(Run.of("analyze", table, "--apply", "--json").values("version"))
                .containsExactly("2");
        assertThat(Run.of("files", table, "--where", "id > 2").output()).doesNotContain("first.parquet");
    }

    @Test
    void convertSaysWhatItLacks() {
        assertThat(Run.of("convert", table).errorWithStatus(1))
                .contains("[at], but none were given", "--partition-by 'at STRING'");
        assertThat(Run.of("convert", table, "--partition-by", "at").errorWithStatus(2))
                .contains("names with types");
    }

    @Test
    void addRegistersEachFileOnce() {
        convert("--apply", "--property", "delta.enableChangeDataFeed=true").output();
        Path second = table.resolve("at=12:30/second.parquet");
        SampleFile.ofIds(3).writeTo(second);
        Path fromHere = Path.of("").toAbsolutePath().relativize(second);

        assertThat(Run.of("add", table, "at=12:30/second.parquet", second, fromHere, "at=a/first.parquet")
                        .output())
                .contains("Added 1 file", "Skipped 1 file", "Committed version 1");
        assertThat(Run.of("files", table, "--where", "id = 3", "--json").values("partitionValues"))
                .containsExactly("{\"at\":\"12:30\"}");
        assertThat(Run.of("add", table, second).output()).contains("Nothing to add");
    }

    @Test
    void addTakesAPathThatClimbsToTheRootFromBothDirectories() {
        convert("--apply").output();
        Path second = table.resolve("at=b/second.parquet");
        SampleFile.ofIds(3).writeTo(second);

        assertThat(Run.of("add", table, "../".repeat(50) + second.getRoot().relativize(second))
                        .output())
                .contains("Added 1 file");
        assertThat(Run.of("files", table, "--where", "id = 3", "--json").values("path"))
                .containsExactly("\"at=b/second.parquet\"");
    }

    @Test
    void convertChecksItsProperties() {
        assertThat(convert("--apply", "--property", "delta.enableDeletionVector=true")
                        .errorWithStatus(2))
                .contains("mean delta.enableDeletionVectors");
        assertThat(convert("--apply", "--property=a=1", "--property=a=2").errorWithStatus(2))
                .contains("two values");
        convert("--apply").output();
        assertThat(convert("--apply", "--property=a=1").errorWithStatus(0)).contains("--property sets nothing");
    }

    @ParameterizedTest
    @CsvSource({"1.0.0, 0", "2.6.0, 0", "2.13.10, 0", "2.6, 1", "1.1.0, 1", "3.0.0, 1"})
    void anySecondVersionOfParquetIsValid(String version, int status) {
        assertThat(convert("--property", "delta.parquet.format.version=" + version)
                        .status())
                .isEqualTo(status);
    }

    @Test
    void addRefusesAnOverwrittenFile() throws IOException {
        convert("--apply").output();
        Path first = table.resolve("at=a/first.parquet");
        Files.delete(first);
        SampleFile.ofIds(7, 8, 9).writeTo(first);

        assertThat(Run.of("add", table, first).errorWithStatus(1))
                .contains("at=a/first.parquet was overwritten", "bytes");
    }

    @ParameterizedTest
    @ValueSource(strings = {"at=y", "AT=y"})
    void addRefusesTwoValuesForAPartitionColumn(String second) {
        convert("--apply").output();
        SampleFile.ofIds(3).writeTo(table.resolve("good"));

        assertThat(Run.of("add", table, "good", "--partition", "at=x", "--partition", second)
                        .err())
                .containsAnyOf("two values", "twice");
    }

    @Test
    void diffCountsTheFilesOfANewTable() {
        convert("--apply").output();
        assertThat(Run.of("diff", table).output()).contains("Files: 1 added", "Rows: +2");

        SampleFile.ofIds(3).writeTo(table.resolve("at=b/second.parquet"));
        Run.of("add", table, "at=b/second.parquet").output();
        assertThat(Run.of("diff", table, "--since", "24h").output())
                .contains("From an empty table to version 1", "Files: 2 added", "Rows: +3");
    }

    @Test
    void filesNamesAFunctionThatItDoesNotEvaluate() {
        convert("--apply").output();
        assertThat(Run.of("files", table, "--where", "id > 0 AND NOT upper(lowr(at)) = 'B'")
                        .errorWithStatus(0))
                .contains("lowr(at) is not evaluated");
        assertThat(Run.of("files", table, "--where", "lower(at) = 'b'").output())
                .contains("Kept 0");
    }

    @Test
    void addCommitsAllFilesOrNone() {
        convert("--apply").output();
        SampleFile.ofIds(3).writeTo(table.resolve("good"));
        SampleFile.of("optional binary id (STRING);").writeTo(table.resolve("bad"));

        assertThat(Run.of("add", table, "good").errorWithStatus(1)).contains("at=VALUE");
        assertThat(Run.of("add", table, "good", "bad", "--partition", "at=x").errorWithStatus(1))
                .contains("bad does not fit the table: column 'id' is string in the file, and long in the table");
        assertThat(Run.of("add", table, "good", "--partition", "at=", "--json").values("version"))
                .containsExactly("1");
        assertThat(Run.of("files", table, "--where", "at IS NULL").output()).contains("good");
    }
}
