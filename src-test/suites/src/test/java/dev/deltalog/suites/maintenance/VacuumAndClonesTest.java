package dev.deltalog.suites.maintenance;

import static dev.deltalog.suites.maintenance.VacuumTest.FULL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.RowIndexes;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.maintenance.Clone;
import dev.deltalog.runtime.maintenance.Vacuum;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VacuumAndClonesTest {
    @TempDir
    Path folder;

    private TableFixture source;

    @BeforeEach
    void writeTwoFiles() {
        source = TableFixture.withStoppedClock(folder.resolve("50% source"));
        source.storeAndAppend("a", "p/b");
    }

    private DeltaLog logAt(String name) {
        return DeltaLog.forTable(
                new Configuration(false),
                folder.resolve(name).toString(),
                DeltaLogOptions.defaults().withClock(source.clock()));
    }

    private DeltaLog cloneOf(Snapshot snapshot, String name) {
        Clone.plan(snapshot, logAt(name)).apply();
        return logAt(name);
    }

    private void removeAllAndWait() {
        source.remove("a", "p/b");
        source.passDays(8);
    }

    private void removeFrom(DeltaLog clone, String name) {
        AddFile file = source.live(clone.snapshot()).stream()
                .filter(add -> add.getPath().endsWith(name))
                .findFirst()
                .orElseThrow();
        clone.snapshot().newTransaction().remove(file.remove(source.millis())).commit("DELETE");
    }

    private List<Path> markers() throws IOException {
        try (Stream<Path> files = Files.list(source.root.resolve("_delta_log/_markers"))) {
            return files.filter(file -> !file.endsWith("readme.txt")).sorted().toList();
        }
    }

    /** The store gives a marker the real time, and these tables live by a clock of their own. */
    private void stampLastMarker() throws IOException {
        List<Path> markers = markers();
        Files.setLastModifiedTime(markers.get(markers.size() - 1), FileTime.fromMillis(source.millis()));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void filesAndVectorsStayWhileARetainedVersionOfTheCloneNeedsThem(boolean lite) throws IOException {
        String vector = source.deleteRows("a", 1);
        DeltaLog clone = cloneOf(source.log.snapshot(), "clone");
        removeAllAndWait();
        removeFrom(clone, "p/b");

        assertThat(Vacuum.plan(source.log).getClones()).containsExactly(clone.getTableRoot());
        assertThat(source.vacuum(FULL.withLite(lite))).isEmpty();

        source.passDays(8);
        assertThat(source.vacuum(FULL)).containsExactly("p/b");
        assertThat(source.stored()).containsExactly("a", vector);
    }

    @Test
    void aCloneOfACloneMarksTheTableThatHasTheFiles() throws IOException {
        DeltaLog middle = cloneOf(source.log.snapshot(), "middle");
        DeltaLog last = cloneOf(middle.snapshot(), "last");
        removeFrom(middle, "/a");
        removeFrom(middle, "p/b");
        removeFrom(last, "/a");
        removeAllAndWait();

        assertThat(markers()).hasSize(2);
        assertThat(source.vacuum(FULL)).containsExactly("a");
    }

    @Test
    void onlyACloneMayNameAnotherTablesFile() {
        DeltaLog clone = cloneOf(source.log.snapshot(), "clone");
        AddFile shared = source.live(clone.snapshot()).get(0);
        TableFixture other = TableFixture.withStoppedClock(folder.resolve("other"));

        assertThatThrownBy(() -> other.begin().add(shared).commit("WRITE"))
                .isInstanceOf(InvalidCommitException.class)
                .hasMessageContaining("belongs to the table");
        assertThat(clone.snapshot()
                        .newTransaction()
                        .deleteRows(shared, RowIndexes.of(1))
                        .commit("DELETE")
                        .getVersion())
                .isEqualTo(1);
    }

    @Test
    void aCloneThatIsMadeAfterThePlanIsSpared() {
        removeAllAndWait();
        Vacuum vacuum = Vacuum.plan(source.log);
        cloneOf(source.log.snapshotAt(1), "clone");

        assertThat(vacuum.getFiles().getCount()).isEqualTo(2);
        assertThat(vacuum.apply().getDeletedFiles().getCount()).isZero();
    }

    @Test
    void aVersionWhoseFilesAreVacuumedCannotBeCloned() throws IOException {
        source.storeAndAppend("c");
        removeAllAndWait();
        source.vacuum(FULL);

        assertThatThrownBy(() -> cloneOf(source.log.snapshotAt(1), "clone"))
                .isInstanceOf(InvalidCommitException.class)
                .hasMessageEndingWith("a, p/b");
        assertThat(markers()).isEmpty();
        assertThat(logAt("clone").exists()).isFalse();
    }

    @Test
    void aCloneThatCannotBeReadStopsTheVacuum() throws IOException {
        cloneOf(source.log.snapshot(), "clone");
        removeAllAndWait();
        Files.writeString(folder.resolve("clone/_delta_log/00000000000000000001.json"), "{");

        assertThatThrownBy(() -> Vacuum.plan(source.log))
                .hasMessageContainingAll(
                        "cannot be read", "clone/_delta_log", markers().get(0).toString());

        Files.writeString(markers().get(0), "{}");
        assertThatThrownBy(() -> Vacuum.plan(source.log)).hasMessageContaining("has no location");
    }

    @Test
    void aCloneCountsUntilItHasBeenGoneForTheRetention() throws IOException {
        cloneOf(source.log.snapshot(), "clone");
        source.store("stray");
        removeAllAndWait();
        Files.move(folder.resolve("clone"), folder.resolve("unmounted"));

        assertThat(Vacuum.plan(source.log).getWarnings())
                .singleElement()
                .asString()
                .contains("is gone");
        assertThat(source.vacuum(FULL)).containsExactly("stray");
        stampLastMarker();
        source.passDays(6);
        assertThat(source.vacuum(FULL)).isEmpty();

        source.passDays(2);
        assertThat(source.vacuum(FULL)).containsExactly("a", "p/b");
        assertThat(markers()).isEmpty();
    }

    @Test
    void aCloneThatComesBackStartsAfresh() throws IOException {
        cloneOf(source.log.snapshot(), "clone");
        removeAllAndWait();
        Files.move(folder.resolve("clone"), folder.resolve("unmounted"));
        source.vacuum(FULL);
        stampLastMarker();
        Files.move(folder.resolve("unmounted"), folder.resolve("clone"));
        source.vacuum(FULL);
        source.passDays(30);
        Files.move(folder.resolve("clone"), folder.resolve("unmounted"));

        assertThat(source.vacuum(FULL)).isEmpty();
    }

    @Test
    void withoutItsMarkerACloneNeedsTheOption() throws IOException {
        Files.writeString(source.root.resolve("_delta_log/_markers"), "in the way");
        Clone clone = Clone.plan(source.log.snapshot(), logAt("clone"));

        assertThatThrownBy(clone::apply)
                .isInstanceOf(InvalidCommitException.class)
                .hasMessageContaining("--no-marker");
        assertThat(logAt("clone").exists()).isFalse();
        assertThat(Clone.plan(source.log.snapshot(), logAt("clone"))
                        .applyWithoutMarker()
                        .getVersion())
                .isZero();
    }

    /** This is how release 0.3.0 stores a marker. */
    @Test
    void aStoredMarkerStillCounts() throws IOException {
        Clone.plan(source.log.snapshot(), logAt("clone")).applyWithoutMarker();
        removeAllAndWait();
        Files.writeString(
                Files.createDirectory(source.root.resolve("_delta_log/_markers"))
                        .resolve("clone-8f14e45f-ceea-367a-9a36-dedd4bea2543-0.json"),
                "{\"location\":\"file:" + folder
                        + "/clone\",\"tableId\":\"7\",\"sourceVersion\":1,\"inCatalog\":false}\n");

        assertThat(source.vacuum(FULL)).isEmpty();
    }
}
