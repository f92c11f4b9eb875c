package dev.deltalog.cli;

import static dev.deltalog.runtime.TableFixture.SAMPLE;
import static dev.deltalog.runtime.TableFixture.name;
import static dev.deltalog.runtime.TableFixture.sampleAddLine;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.JsonObject;
import dev.deltalog.runtime.TableFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadingCommandsTest {
    private TableFixture table;

    @BeforeEach
    void copySample(@TempDir Path folder) throws IOException {
        table = TableFixture.sampleIn(folder);
    }

    @Test
    void explainSaysWhyFilesWereSkippedAndLeavesTheirJsonAlone() {
        String where = "day >= '2025-03-02' AND amount > 1000";
        assertThat(Run.of("files", SAMPLE, "--where", where, "--explain").output())
                .startsWith(Run.of("files", SAMPLE, "--where", where).output())
                .containsPattern("Skipped by partition +[1-9]")
                .containsPattern("Returned +2\nSnapshot .* store calls");

        Run run = Run.of("files", SAMPLE, "--where", where, "--explain", "--json");
        assertThat(run.out())
                .isEqualTo(Run.of("files", SAMPLE, "--where", where, "--json").output());
        assertThat(JsonObject.parse(run.err()).get("scan").orElseThrow().toString())
                .contains("\"filesReturned\":2");
    }

    @Test
    void describeShowsTheTable() {
        assertThat(Run.of("describe", SAMPLE).output())
                .contains("Version          4, committed 2025-03-05T02:00:12.000Z\n", "Files            5, 28.3 KiB\n")
                .contains("amount    decimal(10,2)\n", "order-ingest        2\n")
                .doesNotContain("Rows");
    }

    @Test
    void describeInDetailCountsRowsAndDrawsSizes() {
        table.commit(
                5,
                sampleAddLine(
                        "a",
                        "'stats':'{\\'numRecords\\':10}','deletionVector':"
                                + "{'storageType':'i','pathOrInlineDv':'x','sizeInBytes':1,'cardinality':4}"));

        assertThat(Run.of("describe", table, "--detail").output())
                .containsIgnoringWhitespaces("Rows 600 Deleted rows 4, in 1 deletion vector Partitions 4")
                .containsIgnoringWhitespaces("LARGEST PARTITIONS FILES SIZE day=2025-03-03 2 10.7 KiB")
                .containsIgnoringWhitespaces("2 KiB 2 " + "█".repeat(27) + "4 KiB 3" + "█".repeat(40));
        assertThat(Run.of("describe", table, "--detail", "--json").values("numLogicalRecords"))
                .containsExactly("600");
    }

    @Test
    void aRowCountThatIsNotKnownIsNotClaimed() {
        table.commit(5, sampleAddLine("a", ""));

        assertThat(Run.of("describe", table, "--detail").output()).contains("at least 594 (no count for 1 file)");
        assertThat(Run.of("describe", table, "--detail", "--json").output()).doesNotContain("numLogicalRecords");
    }

    @Test
    void aTableOfTheFutureIsDescribedButNotListed() {
        table.commit(
                5,
                "{'protocol':{'minReaderVersion':3,'minWriterVersion':7,'readerFeatures':['zz'],'writerFeatures':['zz']}}");

        assertThat(Run.of("describe", table).output())
                .containsIgnoringWhitespaces("Unknown features zz", "Files unknown:");
        assertThat(Run.of("files", table).errorWithStatus(1)).contains("zz");
    }

    @Test
    void aTableWithoutASchemaIsStillDescribedAndListed() {
        table.commit(5, "{'metaData':{'id':'bare'}}", "{'protocol':{'minReaderVersion':1,'minWriterVersion':2}}");

        assertThat(Run.of("describe", table, "--detail").output()).contains("bare", "The columns are unknown");
        assertThat(Run.of("describe", table, "--json").values("numFiles")).containsExactly("5");
        assertThat(Run.of("files", table).output()).contains("5 files");
    }

    @ParameterizedTest
    @CsvSource({
        "@v2, --json, 2",
        "@20250304090135000, --json, 3",
        "'', --version=1, 1",
        "'', --timestamp=2025-03-03, 1",
        "'', --timestamp=2025-03-04 09:01:35, 3",
        "'', --timestamp=2025-03-04T09:01:35+01:00, 2"
    })
    void everyFormOfTimeTravelFindsItsVersion(String suffix, String option, String version) {
        Run run = option.equals("--json")
                ? Run.of("describe", SAMPLE + suffix, option)
                : Run.of("describe", SAMPLE, option, "--json");

        assertThat(run.values("version")).containsExactly(version);
    }

    @Test
    void filesSaysWhatAFilterKept() {
        assertThat(Run.of("files", SAMPLE, "--where", "day >= '2025-03-02' AND amount > 1000")
                        .output())
                .isEqualTo("""
                PATH                                  SIZE  ROWS  PARTITION
                day=2025-03-02/part-00006.parquet  5.1 KiB   104  day=2025-03-02
                day=2025-03-03/part-00004.parquet  6.4 KiB   140  day=2025-03-03

                Kept 2 of 5 files, 11.6 KiB of 28.3 KiB
                Their rows must still pass: amount > 1000
                """);
        assertThat(Run.of("files", SAMPLE + "@v1", "--json").values("size")).containsExactly("5840", "4360", "5470");
        assertThat(Run.of("files", SAMPLE + "@v0").output()).isEqualTo("0 files, 0 B\n");
    }

    @Test
    void filesStopsAtALimitOnlyWhereThatIsCertain() {
        assertThat(Run.of("files", SAMPLE, "--limit-rows", "1").output())
                .containsPattern("\n1 file, .*, for a limit of 1 row\n$");
        assertThat(Run.of("files", SAMPLE, "--limit-rows", "1", "--json").values("path"))
                .hasSize(1);
        assertThat(Run.of("files", SAMPLE, "--limit-rows", "1", "--where", "day >= '2025-03-02' AND amount > 1000")
                        .output())
                .endsWith("2 files, 11.6 KiB, for a limit of 1 row\nTheir rows must still pass: amount > 1000\n");
        assertThat(Run.of("files", SAMPLE, "--limit-rows", "0").output())
                .isEqualTo("0 files, 0 B, for a limit of 0 rows\n");
    }

    @Test
    void filesSkipsByFloatMaximaOnlyWhenToldTo() throws IOException {
        table.edit(name(0, "json"), text -> text.replace("decimal(10,2)", "double"));

        assertThat(Run.of("files", table, "--where", "amount > 1000").output()).contains("Kept 5 of 5");
        assertThat(Run.of("files", table, "--where", "amount > 1000", "--trust-float-maxima")
                        .output())
                .contains("Kept 2 of 5");
    }

    @Test
    void filesStreamsPastTheRowsThatItSortsAndMeasures() {
        table.commit(
                5,
                IntStream.range(0, 10_100)
                        .mapToObj(i -> sampleAddLine("f" + i, ""))
                        .toArray(String[]::new));

        assertThat(Run.of("files", table).output().lines().distinct())
                .hasSize(10_105 + 3)
                .last()
                .asString()
                .startsWith("10,105 files");
    }

    @Test
    void historyIsNewestFirst() {
        assertThat(Run.of("history", SAMPLE + "@v1").output()).isEqualTo("""
                VERSION  TIMESTAMP                 OPERATION     ROWS  FILES  BY                 PARAMETERS
                      1  2025-03-02T18:12:34.000Z  WRITE         +310  +3     order-service/1.0  mode=Append
                      0  2025-03-01T09:00:00.000Z  CREATE TABLE               order-service/1.0  partitionBy=["day"]
                """);
        assertThat(Run.of("history", SAMPLE, "-n", 2, "--json").values("version"))
                .containsExactly("4", "3");
        assertThat(Run.of("history", SAMPLE + "@v5").errorWithStatus(1)).contains("does not exist");
    }

    @Test
    void historyCountsRowsAndFilesAndNamesTheAuthor() {
        String ten = "'stats':'{\\'numRecords\\':10}'";
        table.write(
                name(5, "json"),
                ("{'commitInfo':{'inCommitTimestamp':1741219200005,'operation':'MERGE','userName':'etl','engineInfo':'spark',"
                                + "'operationMetrics':{'numTargetRowsInserted':'3','numTargetRowsDeleted':'2','numTargetRowsUpdated':5}}}\n"
                                + sampleAddLine("a", ten) + "\n")
                        .replace('\'', '"'));
        table.commit(
                6,
                "{'remove':{'path':'a','dataChange':true," + ten + "}}",
                sampleAddLine(
                        "a",
                        ten
                                + ",'deletionVector':{'storageType':'i','pathOrInlineDv':'x','sizeInBytes':1,'cardinality':4}"));

        assertThat(Run.of("history", table).output())
                .containsIgnoringWhitespaces(
                        "- -4 +1 -1 -",
                        "MERGE +3 -2 ~5 +1 etl with spark",
                        "OPTIMIZE +1 -2 order",
                        "DELETE +104 -? +1 -1");
        assertThat(Run.of("history", table, "-n", 2, "--json").values("numRemovedRows"))
                .containsExactly("4", "2");
    }

    @Test
    void historyFiltersByOperationBeforeItsLimit() {
        assertThat(Run.of("history", SAMPLE, "--operation", "delete, create_table", "--json")
                        .values("version"))
                .containsExactly("3", "0");
        assertThat(Run.of("history", SAMPLE, "--operation=WRITE", "-n", 1, "--json")
                        .values("version"))
                .containsExactly("2");
        assertThat(Run.of("history", SAMPLE, "--operation=DELET").errorWithStatus(0))
                .contains("has the operation DELET");
    }

    @Test
    void partitionsAreListedInOrder() {
        assertThat(Run.of("partitions", SAMPLE).output())
                .containsSubsequence(
                        "day=2025-03-01", "day=2025-03-02", "day=2025-03-03      2  10.7 KiB", "3 partitions");
        assertThat(Run.of("partitions", SAMPLE, "--where", "day > '2025-03-02'", "--json")
                        .values("partitionValues"))
                .containsExactly("{\"day\":\"2025-03-03\"}");
        assertThat(Run.of("partitions", SAMPLE, "--where", "amount > 1000").output())
                .contains("2 partitions", "may not pass: amount > 1000");
        assertThat(Run.of("partitions", SAMPLE + "@v0").output()).isEqualTo("0 partitions\n");
    }

    @Test
    void changesCoversItsRange() {
        assertThat(Run.of("changes", SAMPLE, "--from", 3, "--to", 3).output()).isEqualTo("""
                Version 3  2025-03-04T09:01:35.000Z  DELETE  predicate=day = '2025-03-02' AND customer = 'acme'
                  - RemoveFile  day=2025-03-02/part-00002.parquet  5.3 KiB
                  + AddFile     day=2025-03-02/part-00006.parquet  5.1 KiB, 104 rows
                """);
        assertThat(Run.of("changes", SAMPLE + "@v3", "--since", "2025-03-03", "--json")
                        .values("version"))
                .containsExactly("2", "2", "2", "2", "2", "3", "3", "3");
    }

    @Test
    void aCleanedUpLogStartsAtItsOldestCommit() throws IOException {
        table.open().snapshotAt(3).checkpoint();
        table.deleteCommits(0, 1, 2);

        assertThat(Run.of("changes", table, "--json").values("version"))
                .startsWith("3")
                .endsWith("4");
        assertThat(Run.of("actions", table, "--json").objects()).hasSize(7);
        assertThat(Run.of("changes", table, "--from", 1).errorWithStatus(1)).contains("commit 1");
        assertThat(Run.of("changes", table, "--to", 1).errorWithStatus(1)).contains("commit 1");
    }

    @Test
    void actionsGivesTheSameLinesFromATableAFileAndStandardInput() throws IOException {
        Path file = table.logFile(name(3, "json"));
        String lines = Files.readString(file);

        assertThat(Run.of("actions", table, "--version", 3, "--json").output()).isEqualTo(lines);
        assertThat(Run.of("actions", file, "--json").output()).isEqualTo(lines);
        assertThat(Run.of("actions", file.toUri(), "--json").output()).isEqualTo(lines);
        assertThat(Run.withInput("\uFEFF" + lines.replace("\n", "\r\n\r\n"), "actions", "-", "--json")
                        .output())
                .isEqualTo(lines);
    }

    @Test
    void actionsNamesTypesAndWhatIsUnknown() {
        table.commit(5, sampleAddLine("a", "'zz':1"), "{'zzLease':{'holder':'h'}}");

        assertThat(Run.of("actions", table).output())
                .containsIgnoringWhitespaces(
                        "0 Protocol reader 1, writer 7 inCommitTimestamp", "1 SetTransaction order-ingest at 1")
                .containsIgnoringWhitespaces(
                        "5 AddFile a 2.0 KiB [unknown: zz]", "5 (unknown) zzLease={\"holder\":\"h\"}");
    }

    @Test
    void actionsReadsAParquetCheckpoint() {
        table.open().snapshot().checkpoint();

        assertThat(Run.of("actions", table.logFile(name(4, "checkpoint.parquet")))
                        .output()
                        .lines()
                        .skip(1)
                        .map(line -> line.substring(0, 4)))
                .containsExactlyInAnyOrder("Meta", "Prot", "SetT", "AddF", "AddF", "AddF", "AddF", "AddF");
        assertThat(Run.of("actions", table.logFile("_last_checkpoint")).errorWithStatus(1))
                .contains("holds no actions");
    }

    @Test
    void verifyExitsWithOneOnDamage() throws IOException {
        assertThat(Run.of("verify", table).output()).startsWith("No problems in 5 commits");
        table.deleteCommits(2);

        assertThat(Run.of("verify", table)).isEqualTo(new Run(1, """
                VERSION  PROBLEM  DETAIL
                      2  gap      commit 2 is missing, although later ones exist

                1 problem in 4 commits, 0 checkpoints, 0 checksums and 0 compactions.
                Data files were not checked: add --data for that.
                """, ""));
        assertThat(Run.of("verify", table, "--json").out()).startsWith("{\"kind\":\"GAP\",\"version\":2,");
    }

    @Test
    void verifyCallsLastCheckpointByItsName() throws IOException {
        Files.writeString(table.logFile("_last_checkpoint"), "{");

        assertThat(Run.of("verify", table).out()).contains("  bad _last_checkpoint  ");
        assertThat(Run.of("verify", table, "--json").out()).startsWith("{\"kind\":\"BAD_HINT\"");
    }

    @ParameterizedTest
    @CsvSource({"files, 0", "describe, 0", "checkpoint, 1"})
    void aChecksumThatDisagreesStopsACommand(String command, int statusIfIgnored) throws IOException {
        Files.writeString(
                table.logFile(name(4, "crc")),
                "{\"tableSizeBytes\":1,\"numFiles\":9,\"numMetadata\":1,\"numProtocol\":1}");

        Run run = Run.of(command, table);

        assertThat(run.status()).isOne();
        assertThat(run.err()).contains("4.crc records 9 files", "deltalog verify");
        assertThat(Run.of(command, table, "--ignore-checksums").status()).isEqualTo(statusIfIgnored);
        assertThat(Run.of("verify", table).status()).isOne();
    }

    @Test
    void driftExitsWithOneAndReadsEveryTable() {
        assertThat(Run.of("drift", SAMPLE).output()).endsWith(": no drift\n");
        table.commit(5, sampleAddLine("a", "'zzOwner':'x'"));

        Run run = Run.of("drift", table.root.resolve("missing"), table, SAMPLE);

        assertThat(run.errorWithStatus(1)).contains("missing");
        assertThat(run.out())
                .containsIgnoringWhitespaces("field add.zzOwner 1 5 String", "Paste into AddFileSchema.java:")
                .contains("    java.util.Optional<String> getZzOwner();\n", ": no drift");
        assertThat(Run.of("drift", table, "--json"))
                .matches(json -> json.status() == 1 && json.out().contains("\"name\":\"add.zzOwner\""));
    }

    @Test
    void aZoneDecidesWhichDayAnInstantIsIn() {
        String where = "day = date(TIMESTAMP '2025-03-02T23:30Z')";
        assertThat(Run.of("files", SAMPLE, "--where", where, "--zone", " europe/berlin")
                        .output())
                .contains("day=2025-03-03")
                .doesNotContain("day=2025-03-02", "must still pass");
        assertThat(Run.of("files", SAMPLE, "--where", where).output())
                .contains("day=2025-03-03", "day=2025-03-02", "must still pass");
        assertThat(Run.of("files", SAMPLE, "--zone", "CST").errorWithStatus(2)).contains("not a time zone");
    }
}
