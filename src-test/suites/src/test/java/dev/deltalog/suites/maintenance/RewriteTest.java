package dev.deltalog.suites.maintenance;

import static dev.deltalog.runtime.TableFixture.file;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.MaintenanceKind;
import dev.deltalog.runtime.RowIndexes;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.maintenance.Health;
import dev.deltalog.runtime.maintenance.HealthReport;
import dev.deltalog.runtime.maintenance.Repair;
import dev.deltalog.runtime.maintenance.RewritePlanner;
import dev.deltalog.suites.support.Logs;
import dev.deltalog.suites.support.MemoryCatalog;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RewriteTest {
    @TempDir
    Path root;

    private TableFixture table;

    /** In partition 1, the files a and b have 18 rows left. */
    @BeforeEach
    void create() {
        table = TableFixture.create(root, "delta.enableDeletionVectors", "true");
        table.begin()
                .add(file("a", 1))
                .add(file("b", 1).withPartitionValues(StringMap.of("p", "01")))
                .add(file("c", 2))
                .commit("WRITE");
        table.begin().deleteRows(table.live("a"), RowIndexes.of(0, 1)).commit("DELETE");
    }

    private static AddFile merged(int partition, long rows) {
        return file("merged" + partition, partition).withStats("{\"numRecords\":" + rows + "}");
    }

    private List<AddFile> live(String... paths) {
        return Stream.of(paths).map(table::live).toList();
    }

    private RewritePlanner planner() {
        return RewritePlanner.of(table.log.snapshot());
    }

    private static List<String> bins(RewritePlanner planner) {
        return planner.bins().stream()
                .map(bin -> bin.getFiles().stream().map(AddFile::getPath).collect(Collectors.joining()))
                .toList();
    }

    @Test
    void aRewriteChangesNoDataAndPassesAnAppend() {
        Transaction optimize = table.begin().rewrite(live("a", "b"), List.of(merged(1, 18)));
        table.append("d", 1);

        CommitResult result = optimize.commit("OPTIMIZE");

        assertThat(result.getWarnings()).isEmpty();
        assertThat(table.paths()).containsExactly("c", "d", "merged1");
        assertThat(table.actions(4))
                .filteredOn(FileAction.class::isInstance)
                .hasSize(3)
                .noneMatch(action -> ((FileAction) action).isDataChange());
    }

    @Test
    void theFilesOfABinKeepAllButTheirBounds() {
        table.begin()
                .add(file("d", 1).withStats("{\"numRecords\":4,\"minValues\":{},\"maxValues\":{}}"))
                .commit("WRITE");

        assertThat(planner().bins())
                .singleElement()
                .satisfies(bin -> assertThat(bin.getFiles())
                        .isEqualTo(live("a", "b", "d").stream()
                                .map(file -> file.withStats("{\"numRecords\":"
                                        + file.numPhysicalRecords().orElseThrow() + "}"))
                                .toList()));
    }

    @Test
    void eachPartitionKeepsItsRows() {
        Transaction optimize = table.begin();

        assertThatThrownBy(() -> optimize.rewrite(live("a", "b"), List.of(merged(1, 20))))
                .hasMessageContaining("hold 18 rows and the new ones 20");
        assertThatThrownBy(() -> optimize.rewrite(live("a", "c"), List.of(merged(1, 10), merged(2, 8))))
                .hasMessageContaining("hold 8 rows");
        assertThatThrownBy(() -> optimize.rewrite(live("c"), List.of(merged(1, 10))))
                .hasMessageContaining("partition values");
        assertThatThrownBy(
                        () -> optimize.rewrite(live("c"), List.of(merged(2, 10).withStats(Optional.empty()))))
                .hasMessageContaining("numRecords");
        assertThatThrownBy(() -> optimize.rewrite(live("c"), List.of())).hasMessageContaining("the new ones 0");
        assertThat(table.actions(optimize.commit("OPTIMIZE").getVersion())).hasSize(1);
    }

    @Test
    void theFilesAreCheckedAgainstTheSnapshot() {
        assertThatThrownBy(() -> table.begin()
                        .rewrite(List.of(file("gone", 1)), List.of(merged(1, 10)))
                        .commit("OPTIMIZE"))
                .hasMessageContaining("has no file 'gone'");
        assertThatThrownBy(() -> table.begin()
                        .rewrite(List.of(file("a", 1)), List.of(merged(1, 10)))
                        .commit("OPTIMIZE"))
                .isInstanceOf(InvalidCommitException.class);
        assertThatThrownBy(() -> table.begin().rewrite(live("c"), live("c")).commit("OPTIMIZE"))
                .hasMessageContaining("in the table already");
        assertThatThrownBy(() -> table.begin()
                        .rewrite(List.of(table.live("c").withStats(Optional.empty())), List.of(merged(2, 9)))
                        .commit("OPTIMIZE"))
                .hasMessageContaining("hold 10 rows");
    }

    @Test
    void aFileWithoutACountGivesAWarning() {
        table.begin().add(file("bare", 2).withStats(Optional.empty())).commit("WRITE");

        assertThatThrownBy(() -> table.begin().rewrite(live("bare", "c"), List.of(merged(2, 9))))
                .hasMessageContaining("at least 10");
        assertThat(table.begin()
                        .rewrite(live("bare", "c"), List.of(merged(2, 15)))
                        .commit("OPTIMIZE")
                        .getWarnings())
                .singleElement()
                .asString()
                .contains("'bare' has no numRecords");
    }

    @Test
    void binsFollowPartitionsSizesAndDeletedRows() {
        table.begin()
                .add(file("d", 2).withSize(50))
                .add(file("e", 2).withSize(120))
                .add(file("f", 2).withSize(125))
                .commit("WRITE");

        assertThat(bins(planner())).containsExactlyInAnyOrder("ab", "dcef");
        assertThat(bins(planner().targetFileSize(250))).containsExactlyInAnyOrder("ab", "dc", "ef");
        assertThat(bins(planner().smallFileSize(101).filter(Expressions.parse("p = 2"))))
                .containsExactly("dc");
        assertThat(bins(planner().smallFileSize(1))).isEmpty();
        assertThat(bins(planner().smallFileSize(1).purging())).containsExactly("a");
        assertThat(bins(planner().smallFileSize(1).purging().maxDeletedRatio(0.2)))
                .isEmpty();
        assertThatThrownBy(() -> planner().filter(Expressions.parse("id = 1")))
                .isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void healthCountsAndAdvises() {
        Transaction many =
                table.begin().setProperty("delta.checkpointInterval", "1").withoutCheckpoint();
        IntStream.range(0, 50).forEach(i -> many.add(file("bare" + i, 2).withStats(Optional.empty())));
        many.add(file("large", 3).withSize(64 << 20)).commit("WRITE");

        HealthReport health = Health.of(table.log.snapshot());

        assertThat(health.getCommitsSinceCheckpoint()).isEqualTo(4);
        assertThat(health.getSmallFiles().getCount()).isEqualTo(53);
        assertThat(health.getDeletedRows()).isEqualTo(2);
        assertThat(health.getFilesWithManyDeletedRows().getExamples()).containsExactly("a");
        assertThat(health.getFilesWithoutStatistics().getCount()).isEqualTo(50);
        assertThat(health.getAdvice())
                .extracting(advice -> advice.getTopic().toString())
                .containsExactly("CHECKPOINT", "SMALL_FILES", "DELETED_ROWS", "STATISTICS");
        assertThat(Health.of(table.log.snapshotAt(1)).getAdvice()).isEmpty();
        table.log.snapshot().checkpoint();
        assertThat(Health.of(table.log.snapshot()).getCommitsSinceCheckpoint()).isZero();
    }

    @Test
    void aCatalogMustAllowARewriteAndARepair() {
        MemoryCatalog catalog = new MemoryCatalog();
        DeltaLog log =
                Logs.open(root.resolve("managed"), DeltaLogOptions.defaults().withCatalog(catalog));
        log.createTable(TableFixture.metadata())
                .addFeature("catalogManaged")
                .add(file("a", 1))
                .commit("CREATE TABLE");
        Supplier<Transaction> rewrite =
                () -> log.snapshot().newTransaction().rewrite(List.of(file("a", 1)), List.of(merged(1, 10)));

        assertThatThrownBy(rewrite::get).hasMessageContaining("does not allow REWRITE");
        assertThatThrownBy(() -> RewritePlanner.of(log.snapshot()).bins())
                .hasMessageContaining("does not allow REWRITE");
        assertThatThrownBy(() -> Repair.plan(log)).hasMessageContaining("does not allow REPAIR");

        catalog.allowed.addAll(List.of(MaintenanceKind.REWRITE, MaintenanceKind.REPAIR));
        rewrite.get().commit("OPTIMIZE");
        Repair.planForced(log).apply();
        assertThat(catalog.accepted).hasSize(3);
        assertThat(TableFixture.paths(log.snapshot())).isEmpty();
    }
}
