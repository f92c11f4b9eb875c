package dev.deltalog.suites.maintenance;

import static dev.deltalog.runtime.TableFixture.file;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.JsonValue;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.ConcurrentCommitException;
import dev.deltalog.runtime.LogVerification;
import dev.deltalog.runtime.RowIndexes;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.Transaction;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeleteRowsTest {
    @TempDir
    Path root;

    private TableFixture table;

    @BeforeEach
    void create() {
        table = TableFixture.create(root, "delta.enableDeletionVectors", "true", "delta.enableChangeDataFeed", "true");
        table.begin()
                .rowDutiesMet("changeDataFeed")
                .add(file("a", 1))
                .add(file("b", 2))
                .commit("WRITE");
    }

    private RowIndexes deleted(String path) {
        return table.log.snapshot().deletionVectors().deletedRows(table.live(path));
    }

    private void delete(String path, long... rows) {
        table.begin().deleteRows(table.live(path), RowIndexes.of(rows)).commit("DELETE");
    }

    private String[] vectorFiles() {
        return root.toFile().list((folder, name) -> name.endsWith(".bin"));
    }

    @Test
    void mergesWithTheOldVectorAndEarlierCallsInOneFile() {
        delete("a", 0);

        CommitResult result = table.begin()
                .deleteRows(table.live("a"), RowIndexes.of(3))
                .deleteRows(table.live("b"), RowIndexes.of(9))
                .deleteRows(table.live("a"), RowIndexes.of(0, 4))
                .commit("DELETE");

        assertThat(result.getWarnings()).isEmpty();
        assertThat(deleted("a")).isEqualTo(RowIndexes.of(0, 3, 4));
        assertThat(deleted("b")).isEqualTo(RowIndexes.of(9));
        assertThat(vectorFiles()).hasSize(2);
        assertThat(table.info(3).getOperationMetrics().orElseThrow().get("numDeletedRows"))
                .contains(JsonValue.of("3"));
        assertThat(LogVerification.of(table.log).getProblems()).isEmpty();
    }

    @Test
    void removesAnEmptiedFileAndLeavesAnUnchangedOne() {
        delete("a", 0, 1, 2, 3, 4);
        delete("a", 1);
        assertThat(table.actions(3)).hasSize(1);

        delete("a", 5, 6, 7, 8, 9);

        assertThat(table.paths()).containsExactly("b");
        assertThat(vectorFiles()).hasSize(1);
    }

    @Test
    void refusesRowsThatTheFileMayNotHave() {
        assertThatThrownBy(() -> delete("a", 10)).hasMessageContaining("no row index 10");
        assertThatThrownBy(
                        () -> table.begin().deleteRows(table.live("a").withStats(Optional.empty()), RowIndexes.of(1)))
                .hasMessageContaining("needs numRecords");
    }

    @Test
    void aStaleFileNeverBringsRowsBackAndWritesNothing() {
        AddFile stale = table.live("a");
        delete("a", 0);
        assertThatThrownBy(() ->
                        table.begin().deleteRows(stale, RowIndexes.of(1, 2)).commit("DELETE"))
                .hasMessageContaining("another deletion vector");
        assertThatThrownBy(() -> table.begin()
                        .deleteRows(table.live("a"), RowIndexes.of(1))
                        .deleteRows(stale, RowIndexes.of(2)))
                .hasMessageContaining("another deletion vector");

        table.begin()
                .rowDutiesMet("changeDataFeed")
                .remove(table.live("a").remove())
                .commit("DELETE");

        assertThatThrownBy(
                        () -> table.begin().deleteRows(stale, RowIndexes.of(1)).commit("DELETE"))
                .hasMessageContaining("has no such file");
        assertThat(vectorFiles()).hasSize(1);
    }

    @Test
    void conflictsWithAnotherDeleteFromTheFile() {
        Transaction late = table.begin().deleteRows(table.live("a"), RowIndexes.of(1));
        delete("a", 2);

        assertThatThrownBy(() -> late.commit("DELETE")).isInstanceOf(ConcurrentCommitException.class);
        assertThat(deleted("a")).isEqualTo(RowIndexes.of(2));
    }

    @Test
    void anUpdateStillDeclaresItsDuties() {
        assertThatThrownBy(() -> table.begin()
                        .deleteRows(table.live("a"), RowIndexes.of(1))
                        .add(file("c", 1))
                        .commit("UPDATE"))
                .hasMessageContaining("rowDutiesMet");
    }
}
