package dev.deltalog.suites.write;

import static dev.deltalog.runtime.TableFixture.file;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.ConcurrentAppendException;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.expressions.Expressions;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Commits with more files than a conflict check keeps in memory. The benchmarks hold them to their heaps. */
class LargeCommitTest {
    private static final int FILES = 6_000;

    @TempDir
    Path root;

    private static List<AddFile> manyFiles() {
        return IntStream.range(0, FILES)
                .mapToObj(i -> file("f" + i, i == FILES - 1 ? 2 : 1))
                .toList();
    }

    @Test
    void theLastLineOfALargeWinnerStillConflicts() {
        TableFixture table = TableFixture.create(root);
        Transaction append = table.begin().add(file("mine", 2));
        Transaction elsewhere = TableFixture.read(table.begin(), "p = 3").add(file("other", 3));
        Transaction reader = TableFixture.read(table.begin(), "p = 2").add(file("late", 2));
        table.begin().addAll(manyFiles()).commit("WRITE");

        assertThat(append.commit("WRITE").getVersion()).isEqualTo(2);
        assertThat(elsewhere.commit("WRITE").getVersion()).isEqualTo(3);
        assertThatThrownBy(() -> reader.commit("WRITE"))
                .isInstanceOf(ConcurrentAppendException.class)
                .hasMessageContaining("'f" + (FILES - 1) + "'");
    }

    @Test
    void overlappingReplacementsRemoveEachFileOnceAndKeepTheChecksumRight() {
        TableFixture table = TableFixture.create(root);
        table.begin().addAll(manyFiles()).commit("WRITE");

        table.begin()
                .remove(table.live("f7").remove())
                .replaceWhere(Expressions.parse("p = 2"))
                .replaceWhere(Expressions.parse("true"))
                .commit("DELETE");

        assertThat(table.actions(2)).hasSize(FILES + 1);
        assertThat(table.checksum(2).orElseThrow().getNumFiles()).isZero();
        assertThat(table.paths()).isEmpty();
    }
}
