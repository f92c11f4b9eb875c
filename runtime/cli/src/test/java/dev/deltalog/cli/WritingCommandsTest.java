package dev.deltalog.cli;

import static dev.deltalog.runtime.TableFixture.SAMPLE;
import static dev.deltalog.runtime.TableFixture.name;
import static dev.deltalog.runtime.TableFixture.sampleAddLine;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.runtime.TableFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WritingCommandsTest {
    private static final String ADD = sampleAddLine("new.parquet", "").replace('\'', '"');

    @TempDir
    Path folder;

    private TableFixture table;

    @BeforeEach
    void copySample() throws IOException {
        table = TableFixture.sampleIn(folder);
    }

    @Test
    void commitAppendsAFileOfActions() throws IOException {
        Path file = Files.writeString(folder.resolve("actions.jsonl"), ADD);

        assertThat(Run.of("commit", table, file, "--operation", "LOAD").output())
                .startsWith("Committed version 5 of ");

        assertThat(Run.of("files", table).output()).contains("new.parquet", "6 files");
        assertThat(Run.of("history", table, "-n", 1).output()).contains("LOAD");
    }

    @Test
    void oneTablesActionsRebuildItElsewhere() {
        Path copy = folder.resolve("copy");
        for (int version = 0; version <= 4; version++) {
            String actions =
                    Run.of("actions", SAMPLE, "--version", version, "--json").output();
            assertThat(Run.withInput(actions, "commit", copy, "-", "--json").values("version"))
                    .containsExactly("" + version);
        }

        assertThat(Run.of("files", copy, "--json").output())
                .isEqualTo(Run.of("files", SAMPLE, "--json").output());
        assertThat(Run.of("history", copy).output()).containsSubsequence("OPTIMIZE", "DELETE", "WRITE", "CREATE TABLE");
        assertThat(Run.of("verify", copy).output()).startsWith("No problems");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "``|has no actions",
                "ADD ADD|new.parquet",
                "ADD {'ad':{}}|the unknown action \"ad\"",
                "{'txn':{'appId':'a','version':1},'remve':{}}|the unknown action \"remve\"",
                "ADD {'add':{'path':1}}|standard input, line 1, field add.path"
            })
    void aBadCommitWritesNothing(String input, String message) throws IOException {
        List<String> before = table.logNames();

        Run run = Run.withInput(input.replace('\'', '"').replace("ADD", ADD), "commit", table, "-");

        assertThat(run.errorWithStatus(1)).contains(message);
        assertThat(table.logNames()).isEqualTo(before);
    }

    @Test
    void commitMakesNoTableWithoutMetadata() {
        assertThat(Run.withInput(ADD, "commit", folder.resolve("typo"), "-").errorWithStatus(1))
                .contains("there is no table");
        assertThat(folder.resolve("typo")).doesNotExist();
    }

    @Test
    void commitPassesOnWhatTheCallerDeclares() {
        String metadata = Run.of("actions", SAMPLE + "@v0", "--json")
                .output()
                .lines()
                .toList()
                .get(2)
                .replace("\"configuration\":{", "\"configuration\":{\"delta.constraints.positive\":\"amount > 0\",");

        assertThat(Run.withInput(metadata, "commit", table, "-").errorWithStatus(1))
                .contains("checkConstraints");
        Run.withInput(metadata, "commit", table, "-", "--upgrade-protocol", "--row-duties-met=checkConstraints")
                .output();
        assertThat(Run.withInput(ADD, "commit", table, "-").errorWithStatus(1)).contains("checkConstraints");
        assertThat(Run.withInput(ADD, "commit", table, "-", "--row-duties-met=checkConstraints")
                        .output())
                .contains("version 6");
    }

    @Test
    void checkpointAndCompactWriteTheirFiles() throws IOException {
        assertThat(Run.of("checkpoint", table + "@v2").output())
                .startsWith("Checkpointed version 2")
                .contains("6 live files");
        assertThat(Run.of("checkpoint", table, "--json").values("numFiles")).containsExactly("5");
        assertThat(Run.of("compact", table, "--from", 1, "--to", 3).output()).startsWith("Compacted versions 1 to 3");

        assertThat(table.logNames())
                .contains(
                        name(2, "checkpoint.parquet"),
                        name(4, "checkpoint.parquet"),
                        name(1, name(3, "compacted.json")));
    }

    @Test
    void cleanupDeletesOnlyWithApply() throws IOException {
        assertThat(Run.of("cleanup", table).output()).startsWith("Nothing to delete");
        Run.of("checkpoint", table + "@v3").output();
        long longAgo = 1_741_219_200_000L;
        for (String file : table.logNames()) {
            longAgo += 1000;
            Files.setLastModifiedTime(table.logFile(file), FileTime.fromMillis(longAgo));
        }
        List<String> before = table.logNames();

        assertThat(Run.of("cleanup", table).output()).contains(name(2, "json"), "Would delete 3 files", "--apply");
        assertThat(Run.of("cleanup", table, "--json").values("applied")).containsExactly("false");
        assertThat(table.logNames()).isEqualTo(before);

        assertThat(Run.of("cleanup", table, "--apply").output()).contains("Deleted 3 files", "starts at version 3");
        assertThat(table.logNames()).doesNotContain(name(2, "json")).contains(name(3, "json"));
        assertThat(Run.of("files", table).output()).contains("5 files");
    }

    @Test
    void aCheckpointAndACompactionWarnOfWhatTheyDrop() {
        table.commit(5, TableFixture.sampleAddLine("a", "'zz':1"), "{'zzLease':{}}");
        Run checkpoint = Run.of("checkpoint", table, "--json");
        assertThat(checkpoint.errorWithStatus(0)).contains("warning: the checkpoint leaves out", "add.zz, zzLease");
        assertThat(checkpoint.out()).contains("\"dropped\":[\"add.zz\",\"zzLease\"]");
        assertThat(Run.of("compact", table, "--from", 4, "--to", 5).errorWithStatus(0))
                .contains("warning: the compaction leaves out", ": zzLease.");
        assertThat(Run.of("checkpoint", table).out()).startsWith("Kept the existing checkpoint of version 5");
        assertThat(Run.of("compact", table, "--from", 4, "--to", 5).out()).startsWith("Kept the existing compaction");
    }
}
