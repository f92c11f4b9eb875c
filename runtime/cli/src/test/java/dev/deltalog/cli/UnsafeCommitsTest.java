package dev.deltalog.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.JsonObject;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.RowIndexes;
import dev.deltalog.runtime.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Commits that would undo or repeat another writer's work are refused, and deleted history is reported. */
class UnsafeCommitsTest {
    @TempDir
    Path table;

    @BeforeEach
    void create() {
        Run.of("create", table, "--schema", "id INT", "--property", "delta.enableDeletionVectors=true")
                .output();
    }

    @Test
    void aDefinitionNeedsAReadVersionOnceItHasChanged() {
        String edited = exported("metaData").replace("\"configuration\":{", "\"configuration\":{\"owner\":\"me\",");
        commit(add("a", "")).output();
        commit(edited).output();
        Run.of("alter", table, "--set", "delta.appendOnly=true").output();

        assertThat(commit(edited).errorWithStatus(1)).contains("changed in version 2", "--read-version");
        assertThat(commit(exported("protocol")).errorWithStatus(1)).contains("--read-version");
        assertThat(commit(edited, "--read-version", "2").errorWithStatus(1)).contains("changed the table's metadata");
        assertThat(snapshot().getProperties().isAppendOnly()).isTrue();
        assertThat(commit(edited, "--read-version", "3").output()).contains("version 4");
    }

    @Test
    void aRemoveBesideAnAddIsRefusedIfAnotherWriterTookTheFile() {
        commit(add("a", "")).output();
        commit(remove("a") + "\n" + add("merged", "")).output();
        String undo = remove("a") + "\n" + add("old", "");

        assertThat(commit(undo).errorWithStatus(1)).contains("[remove-live-beside-add]");
        assertThat(commit(undo, "--read-version", "1").errorWithStatus(1)).contains("Take a new snapshot");
        assertThat(snapshot().getVersion()).isEqualTo(2);
    }

    @Test
    void anAppendThatIsSentTwiceReachesStreamsOnce() {
        commit(add("a", "")).output();
        commit(add("a", "")).output();

        assertThat(Run.of("actions", table + "@v2", "--json").output()).contains("\"dataChange\":false");
    }

    @Test
    void aMisspeltFieldIsNamed() {
        assertThat(commit(add("a", ",\"deletionvector\":{}")).errorWithStatus(1))
                .contains("add.deletionvector", "[known-fields]");
    }

    @Test
    void unknownFieldsOfTheTablesOwnLogBlockNothing() throws IOException {
        String metadata = exported("metaData").replace("\"configuration\"", "\"vendor\":1,\"configuration\"");
        Files.writeString(
                table.resolve("_delta_log/00000000000000000001.json"),
                metadata + "\n" + add("a", ",\"vendor\":1,\"backReference\":{\"pos\":1}") + "\n");
        Files.write(table.resolve("a"), new byte[1]);

        Run.of("alter", table, "--set", "owner=me").output();
        snapshot()
                .newTransaction()
                .deleteRows(snapshot().files().toList().get(0), RowIndexes.of(1))
                .commit("DELETE");
        snapshot().newTransaction().add(snapshot().files().toList().get(0)).commit("RESTATE");
        snapshot()
                .newTransaction()
                .remove(snapshot().files().toList().get(0).remove())
                .vouchForFiles()
                .commit("DELETE");
        assertThat(Run.of("restore", table + "@v1", "--apply").status()).isZero();

        assertThat(Run.of("actions", table + "@v6", "--json").output()).contains("\"path\":\"a\"", "\"vendor\":1");
    }

    @Test
    void aCommitSaysWhatItsCleanUpDeleted() throws IOException {
        Run.of("alter", table, "--set", "delta.checkpointInterval=2").output();
        assertThat(commit(add("a", ""), "--json").output()).doesNotContain("logCleanup");
        commit(add("b", "")).output();
        try (Stream<Path> files = Files.list(table.resolve("_delta_log"))) {
            long time = 0;
            for (Path file : files.sorted().toList()) {
                time += 60_000;
                Files.setLastModifiedTime(file, FileTime.fromMillis(time));
            }
        }

        Run run = commit(add("c", ""), "--json");

        assertThat(run.err()).contains("note: the clean-up after version 4 deleted", "history before version 2");
        assertThat(JsonObject.parse(run.out()).get("logCleanup").orElseThrow().toString())
                .contains("\"keptCheckpointVersion\":2");
        assertThat(table.resolve("_delta_log/00000000000000000001.json")).doesNotExist();
    }

    private Snapshot snapshot() {
        return DeltaLog.forTable(new Configuration(), table.toString()).snapshot();
    }

    private String exported(String action) {
        return Run.of("actions", table + "@v0", "--json")
                .output()
                .lines()
                .filter(line -> line.startsWith("{\"" + action))
                .findFirst()
                .orElseThrow();
    }

    private Run commit(String input, String... options) {
        return Run.withInput(
                input,
                Stream.concat(Stream.of("commit", table, "-"), Stream.of(options))
                        .toArray());
    }

    private static String add(String path, String more) {
        return "{\"add\":{\"path\":\"" + path
                + "\",\"partitionValues\":{},\"size\":1,\"modificationTime\":1,\"dataChange\":true,"
                + "\"stats\":\"{\\\"numRecords\\\":9}\"" + more + "}}";
    }

    private static String remove(String path) {
        return "{\"remove\":{\"path\":\"" + path + "\",\"dataChange\":true}}";
    }
}
