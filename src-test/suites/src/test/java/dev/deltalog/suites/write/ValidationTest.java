package dev.deltalog.suites.write;

import static dev.deltalog.runtime.TableFixture.SCHEMA;
import static dev.deltalog.runtime.TableFixture.deleteRows;
import static dev.deltalog.runtime.TableFixture.file;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.deltalog.model.AddCDCFile;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.CheckpointMetadata;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.DeletionVectors;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.RowIndexes;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.suites.support.Logs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** An invalid commit is refused by name, before anything is written. */
class ValidationTest {
    private static final AddFile A = file("a", 1);
    private static final AddFile NEW = file("n=1", 1);
    private static final DeletionVectorDescriptor VECTOR = DeletionVectors.inline(RowIndexes.of(1, 2));

    @TempDir
    Path root;

    @Test
    void aSchemaThatIsTooDeepNamesTheLimit() {
        StructType deep = Stream.iterate(
                        StructType.of(), inner -> StructType.of().add("s", inner))
                .skip(5000)
                .findFirst()
                .orElseThrow();

        assertThatThrownBy(() -> Logs.open(root).createTable(deep).commit("CREATE TABLE"))
                .hasMessageContaining("limit of 500");
    }

    private static Arguments refused(String words, UnaryOperator<Transaction> change) {
        return arguments(words, change);
    }

    private static Transaction withVectors(Transaction transaction) {
        return transaction.setProperty("delta.enableDeletionVectors", "true").upgradeProtocol();
    }

    static Stream<Arguments> files() {
        AddCDCFile changes = AddCDCFile.builder()
                .path("c")
                .partitionValues(A.getPartitionValues())
                .size(1)
                .build();
        return Stream.of(
                refused("add 'n=1': duplicate path", t -> t.add(NEW).add(NEW)),
                refused("duplicate path", t -> t.add(NEW).add(NEW.withPath("n%3D1"))),
                refused("remove 'a': duplicate path", t -> t.remove(A.remove()).remove(A.remove())),
                refused("both added and removed", t -> t.add(A).remove(A.remove())),
                refused("keys [q]", t -> t.add(NEW.withPartitionValues(StringMap.of("q", "1")))),
                refused("keys []", t -> t.add(NEW.withPartitionValues(StringMap.of()))),
                refused("'p' is unparsable", t -> t.add(NEW.withPartitionValues(StringMap.of("p", "one")))),
                refused("size is -1", t -> t.add(NEW.withSize(-1))),
                refused("stats are not valid JSON", t -> t.add(NEW.withStats("{\"numRecords\":"))),
                refused("lacks the feature changeDataFeed", t -> t.apply(changes)),
                refused("lacks the feature deletionVectors", t -> deleteRows(t, A, 1)),
                refused("delta.enableDeletionVectors", t -> deleteRows(t.addFeature("deletionVectors"), A, 1)),
                refused(
                        "needs numRecords",
                        t -> withVectors(t).add(NEW.withDeletionVector(VECTOR).withStats(Optional.empty()))),
                refused("tightBounds=false", t -> withVectors(t).add(NEW.withDeletionVector(VECTOR))),
                refused("cardinality 11", t -> withVectors(t).add(NEW.withDeletionVector(VECTOR.withCardinality(11)))),
                refused(
                        "appear twice",
                        t -> withVectors(t).add(A.removeRows(VECTOR, true).getAdd())),
                refused(
                        "nothing would be removed",
                        t -> t.remove(A.withDeletionVector(VECTOR).remove())),
                refused("numRecords", t -> t.addFeature("rowTracking").add(NEW.withStats(Optional.empty()))),
                refused(
                        "replaceWhere",
                        t -> t.replaceWhere(Expressions.parse("p = 2")).add(NEW)),
                refused("both sides", t -> t.replaceWhere(Expressions.parse("id > 5"))));
    }

    static Stream<Arguments> others() {
        Protocol lowest =
                Protocol.builder().minReaderVersion(1).minWriterVersion(1).build();
        return Stream.of(
                refused("must be Serializable", t -> t.setProperty("delta.isolationLevel", "WriteSerializable")),
                refused("surrogate", t -> t.add(NEW.withPath("half\ud800"))),
                refused("surrogate", t -> t.setProperty("owner", "half\ud800")),
                refused(
                        "surrogate pair, in /metaData/configuration/\\udc00half",
                        t -> t.setProperty("\udc00half", "x")),
                refused("duplicate txn", t -> t.idempotent("app", 1).idempotent("app", 2)),
                refused("lacks the feature domainMetadata", t -> t.setDomainMetadata("d", "{}")),
                refused(
                        "duplicate domainMetadata",
                        t -> t.setDomainMetadata("d", "1").setDomainMetadata("d", "2")),
                refused("reserves", t -> t.upgradeProtocol().setDomainMetadata("delta.rowTracking", "{}")),
                refused("no domain 'd'", t -> t.removeDomainMetadata("d")),
                refused(
                        "checkpoint only",
                        t -> t.apply(CheckpointMetadata.builder().version(1).build())),
                refused("cannot lower", t -> t.upgradeProtocol(lowest)),
                refused("writerFeatures", t -> t.upgradeProtocol(lowest.withMinWriterVersion(7))),
                refused(
                        "deletionVectors, which the protocol lacks",
                        t -> t.setProperty("delta.enableDeletionVectors", "true")),
                refused("timestampNtz", t -> t.updateSchema(SCHEMA.add("at", PrimitiveType.TIMESTAMP_NTZ))),
                refused("delta.checkpointInterval", t -> t.setProperty("delta.checkpointInterval", "often")),
                refused(
                        "rowDutiesMet",
                        t -> t.setProperty("delta.constraints.c", "id > 0").upgradeProtocol()),
                refused(
                        "id cannot change",
                        t -> t.updateMetadata(t.getMetadata().withId("other"))));
    }

    static Stream<Arguments> schemas() {
        StructType onlyP = StructType.of().add("p", PrimitiveType.INTEGER);
        return Stream.of(
                refused(
                        "not a valid schema",
                        t -> t.updateMetadata(t.getMetadata().withSchemaString("{"))),
                refused("no schemaString", t -> t.updateMetadata(t.getMetadata().withSchemaString(Optional.empty()))),
                refused(
                        "partition column 'q'",
                        t -> t.updateMetadata(t.getMetadata().withPartitionColumns(List.of("q")))),
                refused(
                        "partition columns change",
                        t -> t.updateMetadata(t.getMetadata().withPartitionColumns(List.of()))),
                refused("'id' is dropped or renamed", t -> t.updateSchema(onlyP.add("key", PrimitiveType.LONG))),
                refused("from long to string", t -> t.updateSchema(onlyP.add("id", PrimitiveType.STRING))),
                refused("stops being nullable", t -> t.updateSchema(onlyP.add("id", PrimitiveType.LONG, false))),
                refused("'x' is not nullable", t -> t.updateSchema(SCHEMA.add("x", PrimitiveType.LONG, false))),
                refused("'a b' has white space", t -> t.updateSchema(SCHEMA.add("a b", PrimitiveType.LONG))),
                refused(
                        "from none to id",
                        t -> t.setProperty("delta.columnMapping.mode", "id").upgradeProtocol()));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource({"files", "others", "schemas"})
    void isRefused(String words, UnaryOperator<Transaction> change) {
        TableFixture table = new TableFixture(root);
        table.log.createTable(SCHEMA, "p").add(A).commit("CREATE TABLE");
        List<String> before = table.logNames();

        assertThatThrownBy(() -> change.apply(table.begin()).commit("BAD"))
                .isInstanceOf(InvalidCommitException.class)
                .hasMessageContaining(words);
        assertThat(table.logNames()).isEqualTo(before);
    }

    @Test
    void anAppendOnlyTableMayBeRearrangedButNotDeletedFrom() {
        TableFixture table =
                TableFixture.create(root, "delta.appendOnly", "true", "delta.enableDeletionVectors", "true");
        table.append("a", 1);
        for (Transaction deletion : List.of(
                table.begin().remove(A.remove()),
                table.begin().remove(A.remove()).removeProperty("delta.appendOnly"),
                table.begin().replaceWhere(Expressions.parse("p = 1")),
                deleteRows(table.begin(), A, 1))) {
            assertThatThrownBy(() -> deletion.commit("DELETE")).isInstanceOf(UnsupportedOperationException.class);
        }
        table.begin().remove(A.remove(false)).add(NEW.withDataChange(false)).commit("OPTIMIZE");
        assertThat(table.paths()).containsExactly("n=1");
    }

    @Test
    void aFileThatOnlyGetsAVectorStillHoldsItsOldSchema() {
        TableFixture table = TableFixture.create(root, "delta.enableDeletionVectors", "true");
        table.append("a", 1);
        Transaction change = deleteRows(table.begin(), A, 1).updateSchema(SCHEMA.add("x", PrimitiveType.LONG, false));
        assertThatThrownBy(() -> change.commit("BAD")).hasMessageContaining("holds the file 'a'");
    }

    @Test
    void dutiesOnRowsMustBeDeclaredMetToChangeData() {
        TableFixture table = TableFixture.create(root, "delta.constraints.positive", "id > 0");
        assertThatThrownBy(() -> table.append("a", 1))
                .isInstanceOf(UnsupportedTableException.class)
                .hasMessageContaining("checkConstraints");
        table.begin().add(A).rowDutiesMet("checkConstraints").commit("WRITE");
        table.begin().remove(A.remove(false)).add(NEW.withDataChange(false)).commit("OPTIMIZE");
        assertThat(table.paths()).containsExactly("n=1");
    }

    @Test
    void anUnknownWriterFeatureRefusesEveryWrite() throws IOException {
        TableFixture table = TableFixture.create(root);
        table.writeRaw(
                1,
                Protocol.builder()
                        .minReaderVersion(1)
                        .minWriterVersion(7)
                        .writerFeatures(List.of("novel"))
                        .build());
        for (Runnable write : List.<Runnable>of(
                () -> table.append("a", 1),
                () -> table.log.snapshot().checkpoint(),
                () -> table.log.writeCompaction(0, 1),
                () -> table.log.planCleanup().apply())) {
            assertThatThrownBy(write::run)
                    .isInstanceOf(UnsupportedTableException.class)
                    .hasMessageContaining("novel");
        }
    }
}
