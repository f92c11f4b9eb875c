package dev.deltalog.suites.write;

import static dev.deltalog.runtime.TableFixture.file;
import static dev.deltalog.runtime.TableFixture.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.ConcurrentAppendException;
import dev.deltalog.runtime.ConcurrentCommitException;
import dev.deltalog.runtime.ConcurrentDeleteDeleteException;
import dev.deltalog.runtime.ConcurrentDeleteReadException;
import dev.deltalog.runtime.ConcurrentTransactionException;
import dev.deltalog.runtime.IsolationLevel;
import dev.deltalog.runtime.MetadataChangedException;
import dev.deltalog.runtime.ProtocolChangedException;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.expressions.Expressions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Every cell of the conflict table. The table holds {@code a} in partition 1 and {@code b} in partition 2. */
class ConflictTableTest {
    private static final AddFile A = file("a", 1);
    private static final AddFile B = file("b", 2);

    @TempDir
    Path root;

    private TableFixture table;

    /** {@code cells} has F for fail and P for pass, at Serializable, WriteSerializable and SnapshotIsolation. */
    record Row(
            String name,
            UnaryOperator<Transaction> winner,
            UnaryOperator<Transaction> ours,
            String cells,
            Class<?> failure) {
        @Override
        public String toString() {
            return name;
        }
    }

    private static Row passes(String name, UnaryOperator<Transaction> winner, UnaryOperator<Transaction> ours) {
        return new Row(name, winner, ours, "PPP", null);
    }

    private static List<Row> tableRows() {
        return List.of(
                new Row(
                        "both change the protocol",
                        t -> t.addFeature("deletionVectors"),
                        t -> t.addFeature("v2Checkpoint"),
                        "FFF",
                        ProtocolChangedException.class),
                new Row(
                        "winner adds an unsafe feature",
                        t -> t.addFeature("checkConstraints"),
                        t -> t,
                        "FFF",
                        ProtocolChangedException.class),
                passes("winner adds a safe feature", t -> t.addFeature("deletionVectors"), t -> t),
                new Row(
                        "winner changes metadata",
                        t -> t.setProperty("owner", "x"),
                        t -> t,
                        "FFF",
                        MetadataChangedException.class),
                new Row(
                        "same domain",
                        t -> t.setDomainMetadata("d", "1"),
                        t -> t.setDomainMetadata("d", "2"),
                        "FFF",
                        ConcurrentTransactionException.class),
                passes("another domain", t -> t.setDomainMetadata("d", "1"), t -> t.setDomainMetadata("e", "2")),
                new Row(
                        "an appId we read",
                        t -> t.idempotent("app", 1),
                        t -> t.idempotent("app", 2),
                        "FFF",
                        ConcurrentTransactionException.class),
                passes("another appId", t -> t.idempotent("app", 1), t -> t.idempotent("other", 1)));
    }

    private static List<Row> appendRows() {
        Class<?> append = ConcurrentAppendException.class;
        UnaryOperator<Transaction> blind = t -> t.add(file("theirs", 1));
        UnaryOperator<Transaction> informed = t -> blind.apply(read(t, "p = 2"));
        return List.of(
                new Row("added to a partition we read", informed, t -> read(t, "p = 1"), "FFP", append),
                new Row("added blindly", blind, t -> read(t, "p = 1"), "FPP", append),
                new Row(
                        "added blindly, and we change metadata",
                        blind,
                        t -> read(t, "p = 1").setProperty("owner", "x"),
                        "FFP",
                        append),
                new Row("statistics never count", informed, t -> read(t, "p = 1 AND id > 100"), "FFP", append),
                new Row(
                        "nor does their dataChange",
                        t -> read(t, "p = 2")
                                .add(file("theirs", 1).withDataChange(false))
                                .remove(t.scan()
                                        .filter(Expressions.parse("p = 2"))
                                        .files()
                                        .toList()
                                        .get(0)
                                        .remove(false)),
                        t -> read(t, "p = 1"),
                        "FFP",
                        append),
                new Row(
                        "added to a partition we replace",
                        informed,
                        t -> t.replaceWhere(Expressions.parse("p IN (1, 3)")),
                        "FFP",
                        append),
                passes("added to another partition", informed, t -> read(t, "p = 2")),
                passes("we append blindly", informed, t -> t));
    }

    private static List<Row> removeRows() {
        Class<?> deleteRead = ConcurrentDeleteReadException.class;
        UnaryOperator<Transaction> removeA = t -> t.remove(A.remove());
        UnaryOperator<Transaction> readAll = t -> {
            t.scan().files().close();
            return t;
        };
        UnaryOperator<Transaction> readBySplits = t -> {
            assertThat(t.scan().filter(Expressions.parse("p = 1")).splits()).isNotEmpty();
            return t;
        };
        return List.of(
                new Row("removed a path we read", removeA, t -> read(t, "p = 1"), "FFF", deleteRead),
                new Row("we read the whole table", removeA, readAll, "FFF", deleteRead),
                new Row("we read through splits", removeA, readBySplits, "FFF", deleteRead),
                new Row("we add it again", removeA, t -> t.add(A.withDataChange(false)), "FFF", deleteRead),
                passes("removed a path we skipped", removeA, t -> read(t, "p = 2")),
                new Row("removed a path we remove", removeA, removeA, "FFF", ConcurrentDeleteDeleteException.class),
                passes("removed another path", removeA, t -> t.remove(B.remove())));
    }

    static Stream<Arguments> cells() {
        return Stream.of(tableRows(), appendRows(), removeRows())
                .flatMap(List::stream)
                .flatMap(row -> Stream.of(IsolationLevel.values()).map(level -> Arguments.of(row, level)));
    }

    @BeforeEach
    void create() {
        table = new TableFixture(root);
        table.log
                .createTable(TableFixture.metadata())
                .addFeature("domainMetadata")
                .add(A)
                .add(B)
                .commit("CREATE TABLE");
    }

    @ParameterizedTest(name = "{0}, {1}")
    @MethodSource("cells")
    void cell(Row row, IsolationLevel level) {
        Transaction ours = row.ours().apply(table.begin().isolationLevel(level)).add(file("ours", 3));
        row.winner().apply(table.begin()).commit("THEIRS");

        Throwable thrown = catchThrowable(() -> ours.commit("OURS"));

        if (row.cells().charAt(List.of(IsolationLevel.values()).indexOf(level)) == 'P') {
            assertThat(thrown).isNull();
            assertThat(table.paths()).contains("ours");
        } else {
            assertThat(thrown).isExactlyInstanceOf(row.failure()).hasMessageContaining("version 1 (THEIRS)");
            assertThat(((ConcurrentCommitException) thrown).getWinningVersion()).isOne();
            assertThat(table.commitFile(2)).doesNotExist();
        }
    }

    @ParameterizedTest
    @EnumSource(IsolationLevel.class)
    void winnerDropsAFeature(IsolationLevel level) throws IOException {
        Transaction ours = table.begin().isolationLevel(level).add(file("ours", 3));
        table.writeRaw(
                1, Protocol.builder().minReaderVersion(1).minWriterVersion(2).build());
        assertThatThrownBy(() -> ours.commit("OURS")).isInstanceOf(ProtocolChangedException.class);
    }

    @Test
    void aWinnersProtocolIsCheckedForSupport() throws IOException {
        Transaction ours = table.begin().add(file("ours", 3));
        table.writeRaw(1, ours.getProtocol().withWriterFeatures(List.of("fromTheFuture")));
        assertThatThrownBy(() -> ours.commit("OURS"))
                .isInstanceOf(UnsupportedTableException.class)
                .hasMessageContaining("fromTheFuture");
    }

    @Test
    void everyWinnerIsCheckedAndOneWithoutCommitInfoIsNotBlind() throws IOException {
        Transaction ours = read(table.begin().isolationLevel(IsolationLevel.WRITE_SERIALIZABLE), "p = 1");
        table.append("harmless", 1);
        table.writeRaw(2, file("foreign", 1));
        table.append("later", 2);
        assertThatThrownBy(() -> ours.add(file("ours", 1)).commit("OURS"))
                .isInstanceOf(ConcurrentAppendException.class)
                .hasMessageContaining("foreign");
    }

    @Test
    void withoutPartitionsAnyAddMatchesUnlessWeAppendBlindly(@TempDir Path other) {
        TableFixture flat = new TableFixture(other);
        AddFile old = A.withPartitionValues(StringMap.of());
        flat.log.createTable(TableFixture.SCHEMA).add(old).commit("CREATE TABLE");
        Transaction delete = flat.begin().remove(old.remove());
        Transaction append = flat.begin().add(old.withPath("ours"));
        flat.begin().add(old.withPath("theirs")).commit("WRITE");

        assertThatThrownBy(() -> delete.commit("DELETE")).isInstanceOf(ConcurrentAppendException.class);
        assertThat(append.commit("WRITE").getVersion()).isEqualTo(2);
    }

    @Test
    void theLevelFollowsFromTheActions() {
        Transaction rearrange = read(table.begin(), "p = 1")
                .remove(A.remove(false))
                .add(file("c", 1).withDataChange(false));
        table.append("theirs", 1);
        assertThat(rearrange.commit("OPTIMIZE").getIsolationLevel()).isEqualTo(IsolationLevel.SNAPSHOT_ISOLATION);
        assertThat(table.info(2).getIsolationLevel()).contains("SnapshotIsolation");
        assertThat(table.info(1).getIsolationLevel()).contains("Serializable");
        assertThat(table.begin().idempotent("app", 1).commit("MARK").getIsolationLevel())
                .isEqualTo(IsolationLevel.SERIALIZABLE);
    }
}
