package dev.deltalog.suites.maintenance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.ConcurrentCommitException;
import dev.deltalog.runtime.FileStatistics;
import dev.deltalog.runtime.LogVerification;
import dev.deltalog.runtime.RowIndexes;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.internal.parquet.ForeignFile;
import dev.deltalog.runtime.maintenance.Analyze;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AnalyzeTest {
    private static final String TRUE_STATS =
            "{'numRecords':3,'minValues':{'id':1,'s':'a'},'maxValues':{'id':3,'s':'c'},'nullCount':{'id':0,'s':0}}";

    private static final String ROW_STATS = TRUE_STATS.replace(",'s':'c'", "");

    @TempDir
    Path root;

    private TableFixture table;

    @BeforeEach
    void create() {
        table = new TableFixture(root);
        table.log
                .createTable(StructType.fromSql("id BIGINT, s STRING"))
                .setProperty("delta.enableDeletionVectors", "true")
                .commit("CREATE TABLE");
    }

    /** Three rows, from a trusted writer unless another is named. */
    private AddFile store(String name, String writer, String stats) throws IOException {
        ForeignFile file = new ForeignFile("optional int64 id; optional binary s (STRING);");
        for (int i = 0; i < 3; i++) {
            file.row().append("id", i + 1L).append("s", "abc".substring(i, i + 1));
        }
        byte[] bytes = writer.isEmpty()
                ? file.bytes()
                : ForeignFile.editFooter(file.bytes(), footer -> footer.setCreated_by(writer));
        Files.write(root.resolve(name), bytes);
        return TableFixture.file(name)
                .withSize(bytes.length)
                .withStats(Optional.of(stats.replace('\'', '"')).filter(text -> !text.isEmpty()));
    }

    private void append(String name, String writer, String stats) throws IOException {
        table.begin().add(store(name, writer, stats)).commit("WRITE");
    }

    /** Applies a plan, after which a second has nothing to do. */
    private Analyze analyze() {
        Analyze plan = Analyze.plan(table.log);
        plan.apply();
        assertThat(Analyze.plan(table.log).apply()).isEmpty();
        assertThat(LogVerification.of(table.log).getProblems()).isEmpty();
        return plan;
    }

    private void assertStats(String name, String expected) {
        assertThat(JsonObject.parse(table.live(name).getStats().orElseThrow()))
                .isEqualTo(JsonObject.parse(expected.replace('\'', '"')));
    }

    @Test
    void fillsInAndCorrectsWhatATrustedFooterProves() throws IOException {
        append("none", "", "");
        append("wrong", "", TRUE_STATS.replace("'id':3", "'id':2"));
        append("right", "", TRUE_STATS);

        assertThat(analyze().getFiles().getExamples()).containsExactly("none", "wrong");
        assertStats("none", TRUE_STATS);
        assertStats("wrong", TRUE_STATS);
        assertThat(table.actions(4))
                .filteredOn(AddFile.class::isInstance)
                .hasSize(2)
                .noneMatch(add -> ((AddFile) add).isDataChange());
    }

    @Test
    void followsThePropertiesAndPassesOverADroppedColumn() throws IOException {
        append("a", "", "");
        table.begin()
                .setProperty("delta.columnMapping.mode", "name")
                .upgradeProtocol()
                .commit("SET TBLPROPERTIES");
        table.begin().renameColumn("id", "key").dropColumn("s").commit("CHANGE COLUMN");
        table.begin()
                .addColumn(StructType.fromSql("s STRING").getFields().get(0))
                .setProperty("delta.dataSkippingNumIndexedCols", "1")
                .commit("ADD COLUMNS");

        assertThat(analyze().getWarnings()).isEmpty();
        assertStats("a", "{'numRecords':3,'minValues':{'id':1},'maxValues':{'id':3},'nullCount':{'id':0}}");
    }

    @Test
    void takesBackCopiesOfAnUntrustedFooterAndKeepsWhatCameFromTheRows() throws IOException {
        String computed = TRUE_STATS.replace("'s':'c'", "'s':'b'");
        append("copied", "Polars", TRUE_STATS);
        append("computed", "Polars", computed);
        table.begin()
                .add(store("converted", "Polars", TRUE_STATS))
                .engineInfo("Apache-Spark/4.0.0 Delta-Lake/4.0.0")
                .commit("CONVERT");

        Analyze plan = analyze();

        assertThat(plan.getDistrustedFiles().getExamples()).containsExactly("copied");
        assertThat(plan.getFilesWithoutBounds().keySet())
                .singleElement()
                .asString()
                .contains("Polars");
        assertStats("copied", "{'numRecords':3}");
        assertStats("computed", computed);
        assertStats("converted", TRUE_STATS);
    }

    @Test
    void boundsBesideAVectorAreWideUnlessAnEngineMadeThemTight() throws IOException {
        append("wide", "", "{'numRecords':3}");
        append("tight", "", TRUE_STATS);
        table.deleteRows("wide", 1);
        table.deleteRows("tight", 1);
        String tight = TRUE_STATS.replace("'id':1,'s':'a'", "'id':2,'s':'b'");
        table.begin()
                .add(table.live("tight").withStats(tight.replace('\'', '"')))
                .commit("COMPUTE STATS");

        analyze();

        assertStats("wide", TRUE_STATS.replace("}}", "},'tightBounds':false}"));
        assertStats("tight", tight);
        assertThat(table.live())
                .hasSize(2)
                .allMatch(file -> file.getDeletionVector().isPresent());
    }

    @Test
    void neverBringsBackWhatAConcurrentCommitDeleted() throws IOException {
        append("a", "", "{'numRecords':3}");
        Analyze beforeVector = Analyze.plan(table.log);
        table.deleteRows("a", 1);
        assertThatThrownBy(beforeVector::apply).isInstanceOf(ConcurrentCommitException.class);

        Analyze beforeRemove = Analyze.plan(table.log);
        table.remove("a");
        assertThatThrownBy(beforeRemove::apply).isInstanceOf(ConcurrentCommitException.class);

        append("b", "", "");
        Analyze beforeAppend = Analyze.plan(table.log);
        append("c", "", "");
        assertThat(beforeAppend.apply()).isPresent();
        assertThat(table.paths()).containsExactly("b", "c");
    }

    /** Gives the true statistics but for a maximum of s, as if that could not be logged, and notes the files that it reads. */
    private Analyze fromRows(List<String> read) {
        return Analyze.plan(table.log, snapshot -> {
            read.add("open");
            return files -> files.stream()
                    .map(file -> {
                        read.add(file.getPath());
                        return FileStatistics.parse(snapshot.getMetadata(), ROW_STATS.replace('\'', '"'));
                    })
                    .toList();
        });
    }

    @Test
    void rowsGiveWhatFootersCannotAndNoLaterRunTakesItBack() throws IOException {
        append("trusted", "", "");
        append("copied", "Polars", TRUE_STATS);
        append("deleted", "Polars", "{'numRecords':3}");
        table.deleteRows("deleted", 1);
        List<String> read = new ArrayList<>();

        Analyze plan = fromRows(read);
        plan.apply();

        assertThat(read).containsExactlyInAnyOrder("open", "copied", "deleted");
        assertThat(plan.getFiles().getCount()).isEqualTo(3);
        assertThat(plan.getDistrustedFiles().getCount()).isZero();
        assertThat(plan.getFilesWithoutBounds()).isEmpty();
        assertStats("trusted", TRUE_STATS);
        assertStats("copied", ROW_STATS);
        assertStats("deleted", ROW_STATS.replace("}}", "},'tightBounds':false}"));

        table.begin().deleteRows(table.live("copied"), RowIndexes.of(0)).commit("DELETE");
        table.log.snapshot().checkpoint();
        assertThat(fromRows(read).apply()).isEmpty();
        assertThat(read).hasSize(3);
        assertThat(analyze().getFiles().getCount()).isZero();
    }

    @Test
    void manyFilesGoToTheEngineInBatches() throws IOException {
        Transaction write = table.begin();
        for (int i = 0; i < 501; i++) {
            write.add(store("f" + i, "Polars", ""));
        }
        write.commit("WRITE");
        List<String> read = new ArrayList<>();

        assertThat(fromRows(read).getFiles().getCount()).isEqualTo(501);
        assertThat(read).hasSize(502).doesNotHaveDuplicates();
    }

    @Test
    void theTagOfRelease030KeepsStatistics() throws IOException {
        table.begin()
                .add(store("a", "Polars", ROW_STATS)
                        .withTags(StringMap.of("deltalog.statsFromRows", "007838e4-0e84-39f2-933b-8978195a507d")))
                .commit("WRITE");
        List<String> read = new ArrayList<>();

        assertThat(analyze().getFiles().getCount()).isZero();
        assertThat(fromRows(read).apply()).isEmpty();
        assertThat(read).isEmpty();
    }

    @Test
    void rowsAreReadAgainForMoreColumns() throws IOException {
        append("a", "Polars", "");
        table.begin().setProperty("delta.dataSkippingNumIndexedCols", "1").commit("SET TBLPROPERTIES");
        fromRows(new ArrayList<>()).apply();
        assertStats("a", "{'numRecords':3,'minValues':{'id':1},'maxValues':{'id':3},'nullCount':{'id':0}}");

        table.begin().removeProperty("delta.dataSkippingNumIndexedCols").commit("UNSET TBLPROPERTIES");
        assertThatThrownBy(() -> Analyze.plan(
                        table.log,
                        snapshot -> files -> List.of(FileStatistics.builder(snapshot.getMetadata())
                                .numRecords(2)
                                .build())))
                .hasMessageContaining("counted 2 rows in a");
        fromRows(new ArrayList<>()).apply();
        assertStats("a", ROW_STATS);
    }

    @Test
    void leavesAnOverwrittenFileAlone() throws IOException {
        table.begin().add(store("a", "", "").withSize(7)).commit("WRITE");

        Analyze plan = analyze();

        assertThat(plan.getWarnings()).singleElement().asString().startsWith("a has another size");
        assertThat(table.live("a").getStats()).isEmpty();
    }
}
