package dev.deltalog.suites.maintenance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.Action;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.ConcurrentCommitException;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.LogVerification;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.maintenance.Restore;
import dev.deltalog.runtime.maintenance.Revert;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RevertTest {
    @TempDir
    Path root;

    private TableFixture table;

    @BeforeEach
    void create() {
        table = TableFixture.withStoppedClock(
                root, "delta.enableRowTracking", "true", "delta.columnMapping.mode", "name");
        table.storeAndAppend("a", "b");
    }

    private long newest() {
        return table.log.snapshot().getVersion();
    }

    private List<Action> revert(long version) {
        CommitResult result = Revert.plan(table.log, version).apply().orElseThrow();
        assertThat(result.getWarnings()).isEmpty();
        assertThat(LogVerification.of(table.log).getProblems()).isEmpty();
        return table.actions(result.getVersion());
    }

    private void assertRefused(long version, String... words) {
        assertThatThrownBy(() -> Revert.plan(table.log, version))
                .isInstanceOf(InvalidCommitException.class)
                .hasMessageContainingAll(words);
    }

    private static List<Boolean> dataChanges(List<Action> actions) {
        return actions.stream()
                .filter(FileAction.class::isInstance)
                .map(file -> ((FileAction) file).isDataChange())
                .toList();
    }

    private void compact() {
        table.store("merged");
        table.begin()
                .rewrite(table.live(), List.of(TableFixture.file("merged").withStats("{\"numRecords\":200}")))
                .commit("OPTIMIZE");
    }

    @Test
    void undoesOneCommitAndKeepsTheLaterOnes() {
        AddFile original = table.live("a");
        table.remove("a");
        table.storeAndAppend("c");
        table.storeAndAppend("d");

        assertThat(dataChanges(revert(2))).containsExactly(true);
        assertThat(table.live("a")).isEqualTo(original);
        revert(3);
        assertThat(table.paths()).containsExactly("a", "b", "d");
        revert(6);
        assertThat(table.paths()).containsExactly("a", "b", "c", "d");
    }

    @Test
    void aCommitThatLostLinesBehindACheckpointIsNotUndoneInPart() throws IOException {
        table.store("c");
        table.begin()
                .remove(table.live("a").remove())
                .add(TableFixture.file("c"))
                .commit("UPDATE")
                .snapshot()
                .checkpoint();
        table.edit(TableFixture.name(2, "json"), text -> text.replaceAll("\\{\"add\".*\n", ""));

        assertThatThrownBy(() -> Revert.plan(table.open(), 2))
                .isInstanceOf(CorruptLogException.class)
                .hasMessageContaining("2.crc");
    }

    @Test
    void bringsBackDeletedRowsAndTheEarlierVector() throws IOException {
        table.deleteRows("a", 2);
        AddFile earlier = table.live("a");
        table.deleteRows("a", 5);
        table.storeAndAppend("c");

        assertRefused(2, "version 3 (DELETE)", "'a'");
        assertThat(dataChanges(revert(3))).containsExactly(true, true);
        assertThat(table.live("a")).isEqualTo(earlier);
    }

    @Test
    void streamsPassOverTheRevertOfACompaction() {
        List<AddFile> before = table.live();
        compact();

        assertRefused(1, "version 2 (OPTIMIZE)");
        assertThat(dataChanges(revert(2))).containsExactly(false, false, false);
        assertThat(table.live()).isEqualTo(before);
    }

    @Test
    void streamsSeeTheRowsThatABrokenCompactionLost() {
        table.commitRaw("{'remove':{'path':'a','dataChange':false,'deletionTimestamp':" + table.millis() + "}}");

        Revert.plan(table.log, 2).apply();

        assertThat(dataChanges(table.actions(3))).containsExactly(true);
        assertThat(table.live("a"))
                .isEqualTo(table.live(table.log.snapshotAt(1)).get(0));
    }

    @Test
    void restatedStatisticsGoBack() {
        AddFile original = table.live("a");
        table.begin()
                .add(original.withStats("{\"numRecords\":100,\"tightBounds\":false}"))
                .commit("COMPUTE STATS");

        assertThat(dataChanges(revert(2))).containsExactly(false);
        assertThat(table.live("a")).isEqualTo(original);
    }

    @Test
    void aDroppedColumnComesBackOverLaterAppends() {
        table.begin()
                .addColumn(StructType.fromSql("note STRING").getFields().get(0))
                .commit("ADD COLUMNS");
        StructType schema = table.log.snapshot().getSchema();
        table.begin().dropColumn("note").commit("DROP COLUMNS");
        assertRefused(1, "version 2 (ADD COLUMNS)", "definition");
        table.storeAndAppend("c");

        revert(3);
        assertThat(table.log.snapshot().getSchema()).isEqualTo(schema);
        assertThat(table.paths()).containsExactly("a", "b", "c");
    }

    @Test
    void aDroppedColumnStaysAwayOnceItsValuesAreRewritten() {
        table.begin()
                .addColumn(StructType.fromSql("note STRING").getFields().get(0))
                .commit("ADD COLUMNS");
        table.begin().dropColumn("note").commit("DROP COLUMNS");
        compact();

        assertRefused(3, "version 4 (OPTIMIZE)", "note");
    }

    @Test
    void aNewColumnGoesOnlyIfNoLaterFileHasIt() {
        table.begin()
                .addColumn(StructType.fromSql("note STRING").getFields().get(0))
                .commit("ADD COLUMNS");
        revert(2);
        assertThat(table.log.snapshot().getSchema().fieldNames()).containsExactly("id");

        revert(3);
        table.storeAndAppend("c");
        assertRefused(4, "version 5 (WRITE)", "note");
    }

    @Test
    void aConstraintDoesNotComeBackOverLaterRows() {
        table.begin()
                .setProperty("delta.constraints.positive", "id > 0")
                .upgradeProtocol()
                .rowDutiesMet("checkConstraints")
                .commit("ADD CONSTRAINT");
        table.begin().removeProperty("delta.constraints.positive").commit("DROP CONSTRAINT");
        table.storeAndAppend("c");

        assertRefused(3, "version 4 (WRITE)", "checkConstraints");
    }

    @Test
    void aLaterRestoreMayHaveBroughtTheRowsBack() {
        compact();
        table.remove("merged");
        Restore.plan(table.log, 1).apply();

        assertRefused(3, "version 4 (RESTORE)");
    }

    @Test
    void domainsGoBackAndTheProtocolStays() {
        table.begin()
                .apply(DomainMetadata.builder()
                        .domain("mine")
                        .configuration("{}")
                        .build())
                .commit("WRITE");
        revert(2);
        assertThat(table.log.snapshot().getDomainMetadata().toString()).doesNotContain("mine");

        table.begin().addFeature("v2Checkpoint").commit("UPGRADE PROTOCOL");
        Revert plan = Revert.plan(table.log, newest());
        assertThat(plan.getWarnings()).singleElement().asString().contains("protocol");
        assertThat(plan.apply()).isEmpty();
        assertRefused(0, "created the table");
    }

    @Test
    void needsTheOldFilesAndTheirRetention() throws IOException {
        table.remove("a");
        table.passDays(8);
        assertRefused(2, "Raise that property");
        table.begin()
                .setProperty("delta.deletedFileRetentionDuration", "interval 30 days")
                .commit("SET TBLPROPERTIES");
        Revert plan = Revert.plan(table.log, 2);
        Files.delete(root.resolve("a"));

        assertThatThrownBy(plan::apply).hasMessageContaining("files that are gone");
        table.store("a");
        assertThat(revert(2)).noneMatch(Metadata.class::isInstance);
    }

    @Test
    void passesAConcurrentAppendButNotAChangeOfItsFiles() {
        table.remove("a");
        Revert first = Revert.plan(table.log, 2);
        Revert second = Revert.plan(table.log, 2);
        table.storeAndAppend("c");

        first.apply();
        assertThatThrownBy(second::apply)
                .isInstanceOf(ConcurrentCommitException.class)
                .hasMessageContaining("'a'");
        assertThat(table.paths()).containsExactly("a", "b", "c");
    }
}
