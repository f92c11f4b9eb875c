package dev.deltalog.suites.write;

import static dev.deltalog.runtime.TableFixture.file;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.runtime.ConcurrentCommitException;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.Transaction;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An append that is sent again, to a table with deletion vectors whose files are too many for its checksum to list. */
class RepeatedAppendTest {
    @TempDir
    Path root;

    private TableFixture table;

    @BeforeEach
    void create() {
        table = TableFixture.create(root, "delta.enableDeletionVectors", "true");
        Transaction fill = table.begin();
        IntStream.range(0, 60).forEach(i -> fill.add(file("f" + i, i % 3)));
        fill.commit("WRITE");
    }

    private void deleteARow() {
        TableFixture.deleteRows(table.begin(), table.live("f1"), 0).commit("DELETE");
    }

    @Test
    void isRefusedAfterADelete() {
        deleteARow();

        assertThatThrownBy(() -> table.append("f1", 1))
                .isInstanceOf(InvalidCommitException.class)
                .hasMessageContaining("path-live-once");
        assertThat(table.paths()).hasSize(60);
    }

    @Test
    void conflictsWithAConcurrentDelete() {
        Transaction again = table.begin().add(file("f1", 1));
        deleteARow();

        assertThatThrownBy(() -> again.commit("WRITE")).isInstanceOf(ConcurrentCommitException.class);
        assertThat(table.paths()).hasSize(60);
    }

    @Test
    void aNewFileStillConflictsWithNothing() {
        Transaction append = table.begin().add(file("new", 1));
        deleteARow();

        long version = append.commit("WRITE").getVersion();

        assertThat(table.info(version).getBlindAppend()).contains(true);
        assertThat(table.paths()).hasSize(61);
    }
}
