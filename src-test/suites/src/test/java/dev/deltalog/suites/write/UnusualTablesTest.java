package dev.deltalog.suites.write;

import static dev.deltalog.runtime.TableFixture.file;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.ArrayType;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.LogVerification;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.TableNotFoundException;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.VersionNotFoundException;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.files.LogFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables at a limit, under an unusual name or with an unusual history give the right answer, or name the cause. */
class UnusualTablesTest {
    @TempDir
    Path root;

    private static DeltaLog open(String path) {
        return DeltaLog.forTable(new Configuration(false), path);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/_delta_log", "/_delta_log/"})
    void theLogDirectoryNamesItsTable(String suffix) {
        TableFixture table = TableFixture.create(root);
        open(root + suffix).snapshot().newTransaction().add(file("a", 1)).commit("WRITE");
        assertThat(table.paths()).containsExactly("a");
        assertThat(open(root + suffix).getTableRoot()).isEqualTo(table.log.getTableRoot());
    }

    @Test
    void aUriWithEscapesIsToldHowToSpellThePath() {
        Path spaced = root.resolve("my table");
        TableFixture.create(spaced);
        assertThatThrownBy(open(spaced.toUri().toString())::snapshot)
                .isInstanceOf(TableNotFoundException.class)
                .hasMessageContainingAll("percent escapes", "Did you mean file:" + spaced);
    }

    @Test
    void aLogWithOnlyACheckpointHasNoChanges() throws IOException {
        TableFixture table = TableFixture.create(root);
        table.append("a", 1);
        table.log.snapshot().checkpoint();
        Files.delete(table.commitFile(0));
        Files.delete(table.commitFile(1));
        for (long from : new long[] {0, 1}) {
            assertThatThrownBy(() -> table.log.changes(from))
                    .isInstanceOf(VersionNotFoundException.class)
                    .hasMessageContaining("only a checkpoint of version 1")
                    .hasMessageNotContaining("available");
        }
    }

    @Test
    void theLastVersionThatThereCanBeIsReadButNotFollowed() throws IOException {
        TableFixture table = TableFixture.create(root);
        table.log.snapshot().checkpoint();
        Files.move(
                table.logFile(new LogFile.ClassicCheckpoint(0)),
                table.logFile(new LogFile.ClassicCheckpoint(Long.MAX_VALUE - 1)));
        for (LogFile old :
                List.of(new LogFile.Commit(0), new LogFile.Checksum(0), FileNames.parseName("_last_checkpoint"))) {
            Files.delete(table.logFile(old));
        }
        Transaction stale = table.begin().add(file("b", 1));
        assertThat(table.append("a", 1)).isEqualTo(Long.MAX_VALUE);

        for (Transaction late : List.of(stale, table.begin().add(file("c", 1)))) {
            assertThatThrownBy(() -> late.commit("WRITE"))
                    .isInstanceOf(InvalidCommitException.class)
                    .hasMessageContaining("9223372036854775807, which is the limit");
        }
        assertThat(table.paths()).containsExactly("a");
        assertThat(table.log.changes(Long.MAX_VALUE)).hasSize(1);
        assertThat(LogVerification.of(table.log).getProblems()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"string, long, false", "long, integer, false", "integer, long, true", "varchar(3), string, true"})
    void filesAreListedOnlyIfEveryRecordedTypeChangeIsLegal(String from, String to, boolean legal) throws IOException {
        TableFixture table = TableFixture.create(root, "delta.enableTypeWidening", "true");
        StructField changed = StructField.of("c", DataType.fromJson('"' + to + '"'))
                .withMetadata(
                        "delta.typeChanges",
                        JsonValue.parse("[{\"fromType\":\"" + from + "\",\"toType\":\"" + to + "\"}]"));
        StructType schema = TableFixture.SCHEMA.add("s", ArrayType.of(StructType.of(changed)));
        table.writeRaw(1, table.log.snapshot().getMetadata().withSchemaString(schema.toJson()), file("a", 1));
        if (legal) {
            assertThat(table.paths()).containsExactly("a");
        } else {
            assertThatThrownBy(table::paths)
                    .isInstanceOf(UnsupportedTableException.class)
                    .hasMessageContainingAll("column 's.element.c'", from, to);
        }
    }

    @Test
    void propertiesUnderTheirPreviewKeysAreKeptUp() throws IOException {
        TableFixture table = TableFixture.create(root, "delta.feature.inCommitTimestamp-preview", "supported");
        StringMap preview = StringMap.of(
                "delta.enableInCommitTimestamps-preview", "true",
                "delta.inCommitTimestampEnablementVersion-preview", "1",
                "delta.inCommitTimestampEnablementTimestamp-preview", "5");
        table.writeRaw(
                1,
                CommitInfo.builder().inCommitTimestamp(5).build(),
                table.log.snapshot().getMetadata().withConfiguration(preview));

        table.begin()
                .removeProperty("delta.inCommitTimestampEnablementVersion-preview")
                .commit("UNSET TBLPROPERTIES");

        assertThat(table.log.snapshot().getMetadata().getConfiguration()).isEqualTo(preview);
    }
}
