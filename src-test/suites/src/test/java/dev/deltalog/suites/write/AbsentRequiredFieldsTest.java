package dev.deltalog.suites.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.Action;
import dev.deltalog.model.ActionJson;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.suites.support.LogBuilder;
import dev.deltalog.suites.support.Logs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Fields that the specification requires, but that Spark reads a log without. */
class AbsentRequiredFieldsTest {
    @TempDir
    Path folder;

    private LogBuilder table;

    @BeforeEach
    void writeALogThatLacksThem() {
        table = new LogBuilder(folder)
                .create(LogBuilder.add("gone"))
                .commit(action("{'add':{'path':'a','size':1}}"))
                .commit(action("{'remove':{'path':'gone','deletionTimestamp':" + System.currentTimeMillis() + "}}"));
    }

    @Test
    void theLogIsRead() {
        assertThat(Logs.paths(table.log().snapshot())).containsExactly("a");
        assertThat(table.log().changes(2).flatMap(commit -> commit.getActions().stream()))
                .filteredOn(RemoveFile.class::isInstance)
                .singleElement()
                .matches(remove -> ((RemoveFile) remove).isDataChange());
    }

    @Test
    void whatIsWrittenFromItHasTheFields() throws IOException {
        Path compaction =
                Path.of(table.log().writeCompaction(1, 2).getPath().toUri().getPath());
        assertThat(Files.readAllLines(compaction))
                .hasSize(2)
                .allMatch(line -> line.contains("\"dataChange\":false"))
                .anyMatch(line -> line.contains("\"partitionValues\":{},\"size\":1,\"modificationTime\":0"));

        table.log().snapshot().checkpoint();
        table.log().snapshot().newTransaction().add(LogBuilder.add("b")).commit("WRITE");
        assertThat(Files.readString(table.file(3, ".crc"))).doesNotContain("\"path\":\"a\",\"size\"");
        table.deleteCommits(0, 1);
        assertThat(Logs.paths(table.log().snapshot())).containsExactlyInAnyOrder("a", "b");
    }

    @Test
    void aFileFromItsSnapshotCanBeCommittedAgain() throws IOException {
        Snapshot snapshot = table.log().snapshot();
        snapshot.newTransaction().add(snapshot.files().toList().get(0)).commit("WRITE");

        assertThat(Files.readString(table.file(3, ".json"))).contains("\"partitionValues\":{}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            add.partitionValues  | {'add':{'path':'b','size':1,'modificationTime':1,'dataChange':true}}
            add.modificationTime | {'add':{'path':'b','partitionValues':{},'size':1,'dataChange':true}}
            add.dataChange       | {'add':{'path':'b','partitionValues':{},'size':1,'modificationTime':1}}
            remove.dataChange    | {'remove':{'path':'a','dataChange':null}}
            cdc.partitionValues  | {'cdc':{'path':'b','size':1}}
            """)
    void aCommitIsRefusedWithoutThem(String field, String line) {
        assertThatThrownBy(() -> table.log()
                        .snapshot()
                        .newTransaction()
                        .apply(action(line))
                        .commit("WRITE"))
                .isInstanceOf(InvalidCommitException.class)
                .hasMessageContaining("required field " + field);
        assertThat(table.file(3, ".json")).doesNotExist();
    }

    private static Action action(String singleQuoted) {
        return ActionJson.read(singleQuoted.replace('\'', '"')).unwrap();
    }
}
