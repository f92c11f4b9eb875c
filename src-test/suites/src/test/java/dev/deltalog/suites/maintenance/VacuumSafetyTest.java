package dev.deltalog.suites.maintenance;

import static dev.deltalog.runtime.TableFixture.addLine;
import static dev.deltalog.suites.maintenance.VacuumTest.FULL;
import static dev.deltalog.suites.maintenance.VacuumTest.LITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.ActionJson;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Metadata;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.TableNotFoundException;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.maintenance.Vacuum;
import dev.deltalog.runtime.maintenance.VacuumOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A log that a vacuum cannot fully read stops it, and a file that may be live stays. */
class VacuumSafetyTest {
    @TempDir
    Path folder;

    /** The file "old" may go, and "live" may not. */
    private TableFixture table() {
        TableFixture table = TableFixture.withStoppedClock(folder.resolve("table"));
        table.storeAndAppend("old", "live");
        table.remove("old");
        table.passDays(8);
        return table;
    }

    private static void assertRefused(TableFixture table, Class<?> failure, String message) {
        for (VacuumOptions options : List.of(FULL, LITE)) {
            assertThatThrownBy(() -> Vacuum.plan(table.log, options))
                    .isInstanceOf(failure)
                    .hasMessageContaining(message);
        }
    }

    @Test
    void anUnknownWriterFeatureStopsEvenThePlan() throws IOException {
        TableFixture table = table();
        table.commitRaw(
                "{'protocol':{'minReaderVersion':1,'minWriterVersion':7,'writerFeatures':['inCommitTimestamp','blobs']}}");
        assertRefused(table, UnsupportedTableException.class, "blobs");
    }

    @Test
    void aCommitThatChangesTheIdDoesNotMakeAnotherTable() throws IOException {
        TableFixture table = table();
        Snapshot before = table.log.snapshot();
        Vacuum vacuum = Vacuum.plan(table.log, FULL);
        table.commitRaw(ActionJson.write(before.getMetadata().withId("changed")));
        before.checkSameTable(table.log.snapshot());
        assertThat(vacuum.apply().getDeletedFiles().getExamples()).containsExactly("old");
    }

    @Test
    void aMalformedRetentionStopsThePlan() throws IOException {
        TableFixture table = table();
        Metadata metadata = table.log.snapshot().getMetadata();
        table.commitRaw(ActionJson.write(metadata.withConfiguration(
                metadata.getConfiguration().with("delta.deletedFileRetentionDuration", "interval 3 months"))));
        assertRefused(table, DeltaLogException.class, "3 months");
    }

    @ParameterizedTest
    @ValueSource(strings = {"'storageType':'x','pathOrInlineDv':'v'", "'storageType':'u','pathOrInlineDv':'short'"})
    void aVectorThatCannotBeLocatedStopsThePlan(String place) throws IOException {
        TableFixture table = table();
        table.commitRaw(addLine("b", ",'deletionVector':{" + place + ",'offset':1,'sizeInBytes':1,'cardinality':1}"));
        assertRefused(table, CorruptLogException.class, "deletion vector");
    }

    @Test
    void aMalformedPathStopsThePlan() throws IOException {
        TableFixture table = table();
        table.commitRaw(addLine("a%00b", ""));
        assertRefused(table, CorruptLogException.class, "which is no path");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gap", "lost end", "cut in a line", "cut at a line", "cut at a line, then a commit"})
    void aDamagedLogStopsThePlan(String damage) throws IOException {
        TableFixture table = table();
        if (damage.endsWith("a commit")) {
            table.commitRaw(addLine("later", ""));
        }
        Path commit = table.logFile(1, "json");
        String text = Files.readString(commit);
        switch (damage) {
            case "gap" -> Files.delete(commit);
            case "lost end" -> Files.delete(table.logFile(2, "json"));
            case "cut in a line" -> Files.writeString(commit, text.substring(0, text.length() - 20));
            default -> Files.writeString(commit, text.substring(0, text.lastIndexOf("{\"add\"")));
        }
        assertRefused(table, CorruptLogException.class, "");
    }

    @Test
    void aDirectoryWithoutALogIsNoTable() {
        assertThatThrownBy(() -> Vacuum.plan(DeltaLog.forTable(new Configuration(false), folder.toString())))
                .isInstanceOf(TableNotFoundException.class);
    }

    @Test
    void everyReadingOfAPathKeepsItsFile() throws IOException {
        TableFixture table = table();
        Path alias = Files.createSymbolicLink(folder.resolve("alias"), table.root);
        table.store(
                "100%", "a b", "un%20escaped", "cut", "Case", "caf?", "d/dots", "absolute", "bare", "aliased", "round");
        table.commitRaw(Stream.of(
                        "100%",
                        "a b",
                        "un%20escaped",
                        "cut#x",
                        "case",
                        "caf%C3%A9",
                        "./d//x/../dots",
                        table.root.toUri() + "absolute",
                        table.root + "/bare",
                        alias + "/aliased",
                        "../table/round")
                .map(path -> addLine(path, ""))
                .toArray(String[]::new));
        table.passDays(8);

        assertThat(Vacuum.plan(table.log).getSparedFiles().getExamples()).containsExactly("aliased", "round");
        assertThat(table.vacuum(FULL)).containsExactly("old");
    }

    @Test
    void aRemoveCannotLeadOutOfTheRootOrIntoTheLog() throws IOException {
        TableFixture table = table();
        table.store("../beside", "../table2/x", "directory/x");
        table.commitRaw(Stream.of(
                        "../beside",
                        "%2E%2E/beside",
                        "d/../../beside",
                        table.root + "2/x",
                        table.root + "/../beside",
                        "_delta_log/00000000000000000000.json",
                        "directory",
                        ".")
                .map(path -> "{'remove':{'dataChange':true,'deletionTimestamp':1,'path':'" + path + "'}}")
                .toArray(String[]::new));
        table.passDays(8);

        assertThat(table.vacuum(LITE)).containsExactly("old");
        assertThat(List.of(folder.resolve("beside"), folder.resolve("table2/x"), table.logFile(0, "json")))
                .allMatch(Files::exists);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aNestedTableKeepsItsFiles(boolean lite) throws IOException {
        TableFixture table = table();
        table.storeAndAppend("x/inner/p=1/a", "x/beside");
        table.remove("x/inner/p=1/a", "x/beside");
        table.store("x/inner/_delta_log/00000000000000000000.json");
        Files.createDirectory(table.root.resolve("x/inner/empty"));
        table.passDays(8);

        Vacuum vacuum = Vacuum.plan(table.log, FULL.withLite(lite));

        assertThat(vacuum.getSparedFiles().getExamples()).containsExactly("x/inner/p=1/a");
        assertThat(vacuum.getWarnings()).anyMatch(warning -> warning.matches(".x/inner. holds another table.*"));
        assertThat(vacuum.getEmptyDirectories()).isEmpty();
        assertThat(vacuum.apply().getDeletedFiles().getExamples()).containsExactly("old", "x/beside");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void noLinkIsFollowedOrDeleted(boolean lite) throws IOException {
        TableFixture table = table();
        table.store("../outside/x", "../outside/y");
        Files.createSymbolicLink(table.root.resolve("directory"), folder.resolve("outside"));
        Files.createSymbolicLink(table.root.resolve("file"), folder.resolve("outside/y"));
        Files.createSymbolicLink(table.root.resolve("dangling"), folder.resolve("none"));
        table.storeAndAppend("directory/x", "file");
        table.remove("directory/x", "file");
        table.passDays(8);

        assertThat(table.vacuum(FULL.withLite(lite))).containsExactly("old");
        assertThat(table.stored()).containsExactly("dangling", "directory", "file", "live");
        assertThat(List.of("x", "y"))
                .allMatch(name -> Files.exists(folder.resolve("outside").resolve(name)));
    }

    @Test
    void whatALinkLeadsToStays() throws IOException {
        TableFixture table = table();
        table.store("moved/x", "real");
        Files.createSymbolicLink(table.root.resolve("p=1"), Path.of("moved"));
        Files.createSymbolicLink(table.root.resolve("link"), Path.of("real"));
        table.storeAndAppend("p=1/x", "link");
        table.passDays(8);

        assertThat(Vacuum.plan(table.log).getSparedFiles().getExamples()).containsExactly("moved/x", "real");
        assertThat(table.vacuum(FULL)).containsExactly("old");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRemovedFileStaysWhileALivePathLeadsToIt(boolean lite) throws IOException {
        TableFixture table = table();
        String[] targets = {"real/a", "b", "c", "d", "e"};
        table.storeAndAppend(targets);
        Files.createSymbolicLink(table.root.resolve("alias"), Path.of("real"));
        Files.createSymbolicLink(table.root.resolve("link"), Path.of("b"));
        Files.createSymbolicLink(table.root.resolve("real/onward"), Path.of("../c"));
        Files.createSymbolicLink(
                Files.createDirectory(table.root.resolve("_hidden")).resolve("link"), Path.of("../d"));
        Path outside = Files.createSymbolicLink(folder.resolve("outside"), table.root.resolve("e"));
        table.commitRaw(Stream.of(
                        "alias/a",
                        "link",
                        "alias/onward",
                        "_hidden/link",
                        outside.toUri().toString())
                .map(path -> addLine(path, ""))
                .toArray(String[]::new));
        table.remove(targets);
        table.passDays(8);

        assertThat(Vacuum.plan(table.log, FULL.withLite(lite)).getSparedFiles().getExamples())
                .contains(targets);
        assertThat(table.vacuum(FULL.withLite(lite))).containsExactly("old");
    }

    @Test
    void aFileOfUnknownAgeStays() throws IOException {
        TableFixture table = table();
        Files.setLastModifiedTime(table.root.resolve("old"), FileTime.fromMillis(0));

        assertThat(Vacuum.plan(table.log).getWarnings())
                .singleElement()
                .asString()
                .contains("how old");
        assertThat(table.vacuum(FULL)).isEmpty();
    }
}
