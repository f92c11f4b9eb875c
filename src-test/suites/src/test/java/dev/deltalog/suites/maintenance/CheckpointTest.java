package dev.deltalog.suites.maintenance;

import static dev.deltalog.runtime.TableFixture.file;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.runtime.CheckpointResult;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.MetadataChangedException;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.files.LogFile;
import dev.deltalog.suites.support.Logs;
import dev.deltalog.suites.support.Reported;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CheckpointTest {
    @TempDir
    Path root;

    /** The table after a checkpoint, with nothing else left to read it from. */
    private static Snapshot fromCheckpointAlone(Path table) throws IOException {
        DeltaLog log = Logs.open(table);
        log.snapshot().checkpoint();
        for (Path file : Logs.filesBelow(table)) {
            if (file.getFileName().toString().matches("\\d{20}\\.(json|crc)")) {
                Files.delete(file);
            }
        }
        return log.snapshot();
    }

    private String hint() {
        return TableFixture.text(root.resolve("_delta_log/_last_checkpoint"));
    }

    @Test
    void followsTheIntervalUnlessToldNotTo() {
        TableFixture table = TableFixture.create(root, "delta.checkpointInterval", "2");
        IntStream.range(0, 3).forEach(i -> table.append("f" + i, 1));
        table.begin().withoutCheckpoint().commit("NOTHING");
        assertThat(table.logNames())
                .filteredOn(name -> name.contains(".checkpoint"))
                .containsExactly(new LogFile.ClassicCheckpoint(2).name());
        assertThat(hint()).startsWith("{\"version\":2,\"size\":4,").contains("\"numOfAddFiles\":2");
    }

    @Test
    void theHintNeverMovesBack() {
        TableFixture table = TableFixture.create(root);
        table.append("a", 1);
        table.log.snapshot().checkpoint();
        table.log.snapshotAt(0).checkpoint();
        assertThat(hint()).startsWith("{\"version\":1,");
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "v2"})
    void keepsASoundCheckpointAndReplacesADamagedOne(String policy) throws IOException {
        TableFixture table = TableFixture.create(root, "delta.checkpointPolicy", policy);
        table.append("a", 1);
        CheckpointResult first = table.log.snapshot().checkpoint();
        List<Path> files = Logs.filesBelow(root);
        assertThat(table.log.snapshot().checkpoint())
                .returns(first.getActionCount(), CheckpointResult::getActionCount)
                .returns(first.getSizeInBytes(), CheckpointResult::getSizeInBytes);
        assertThat(Logs.filesBelow(root)).isEqualTo(files);

        Files.writeString(Path.of(first.getPath().toUri()), "torn");
        assertThat(TableFixture.paths(fromCheckpointAlone(root))).containsExactly("a");
    }

    @Test
    void aLargeV2CheckpointHasSeveralSidecars() throws IOException {
        TableFixture table = TableFixture.create(root, "delta.checkpointPolicy", "v2");
        table.begin()
                .addAll(IntStream.range(0, 25).mapToObj(i -> file("f" + i, i)).toList())
                .commit("WRITE");
        assertThat(table.checkpoint(10, DeltaLogOptions.defaults()).sidecars()).hasSize(3);
        assertThat(TableFixture.files(fromCheckpointAlone(root))).hasSize(25);
    }

    @Test
    void expiredTombstonesAreLeftOut() throws IOException {
        TableFixture table = TableFixture.create(root);
        table.begin().add(file("a", 1)).add(file("b", 1)).commit("WRITE");
        table.begin()
                .remove(file("a", 1).remove(1L))
                .remove(file("b", 1).remove())
                .commit("DELETE");
        assertThat(table.log.snapshot().checkpoint().getActionCount()).isEqualTo(3);
        assertThat(fromCheckpointAlone(root).tombstones())
                .map(RemoveFile::getPath)
                .containsExactly("b");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void honoursTheStatisticsProperties(boolean asStruct) throws IOException {
        TableFixture table = TableFixture.create(
                root,
                "delta.checkpoint.writeStatsAsJson",
                "false",
                "delta.checkpoint.writeStatsAsStruct",
                Boolean.toString(asStruct),
                "delta.parquet.compression.codec",
                "ZSTD");
        table.append("a", 1);
        AddFile read = TableFixture.files(fromCheckpointAlone(root)).get(0);
        assertThat(read.numPhysicalRecords().isPresent()).isEqualTo(asStruct);
    }

    @Test
    void anOldTablesStateNeverLandsInANewOne() throws IOException {
        TableFixture table = TableFixture.create(root.resolve("t"));
        Snapshot old = table.log.snapshot();
        Files.move(table.root, root.resolve("trash"));
        TableFixture.create(table.root);
        assertThatThrownBy(old::checkpoint).isInstanceOf(MetadataChangedException.class);
    }

    @Test
    void compactingNeedsARangeOfSurvivingCommits() throws IOException {
        TableFixture table = TableFixture.create(root);
        table.begin().commit("NOTHING");
        table.begin().commit("NOTHING").snapshot().checkpoint();
        assertThat(TableFixture.actions(
                        Path.of(table.log.writeCompaction(1, 2).getPath().toUri())))
                .isNotEmpty();
        assertThatThrownBy(() -> table.log.writeCompaction(2, 2)).hasMessageContaining("from < to");
        assertThatThrownBy(() -> table.log.writeCompaction(1, 3)).hasMessageContaining("too new");
        Files.delete(table.commitFile(0));
        assertThatThrownBy(() -> table.log.writeCompaction(0, 2)).hasMessageContaining("commit 0");
    }

    @Test
    void aVectorAddedBeforeItsRemoveSurvives() throws IOException {
        List<AddFile> files = TableFixture.files(fromCheckpointAlone(Reported.copy("dv-add-before-remove", root)));
        assertThat(files)
                .singleElement()
                .returns(2L, file -> file.getDeletionVector().orElseThrow().getCardinality());
    }

    @Test
    void statisticsLoggedAsAnObjectAreStoredAsText() throws IOException {
        List<AddFile> files = TableFixture.files(fromCheckpointAlone(Reported.copy("stats-as-object", root)));
        assertThat(files.get(0).getStats().orElseThrow()).contains("\"numRecords\":4");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void boundsThatAreNotFiniteDoNotStopACheckpoint(boolean asStruct) throws IOException {
        Path table = Reported.copy("stats-non-finite", root);
        Logs.open(table)
                .snapshot()
                .newTransaction()
                .setProperty("delta.checkpoint.writeStatsAsStruct", Boolean.toString(asStruct))
                .commit("SET");
        assertThat(fromCheckpointAlone(table)
                        .scan()
                        .filter(Expressions.parse("x > 100"))
                        .files())
                .map(AddFile::getPath)
                .contains("a.parquet", "b.parquet", "c.parquet");
    }

    @Test
    void aForeignPathIsRemovedByteForByteButAddedEscaped() {
        TableFixture table = new TableFixture(Reported.copy("path-absolute-raw-space", root));
        AddFile raw = TableFixture.files(table.log.snapshot()).get(0);
        table.begin().remove(raw.remove()).commit("DELETE");
        assertThat(((RemoveFile) table.actions(1).get(1)).getPath())
                .isEqualTo(raw.getPath())
                .contains(" ");
        table.begin().add(raw.withDataChange(true)).commit("WRITE");
        assertThat(table.paths()).singleElement().asString().endsWith("/kind=hand%20tools/a.parquet");
    }
}
