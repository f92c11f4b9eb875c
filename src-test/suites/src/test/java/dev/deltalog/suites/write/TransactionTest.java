package dev.deltalog.suites.write;

import static dev.deltalog.runtime.TableFixture.SCHEMA;
import static dev.deltalog.runtime.TableFixture.file;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.ActionJson;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.ConcurrentAppendException;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.MetadataChangedException;
import dev.deltalog.runtime.ProtocolChangedException;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.expressions.Expressions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TransactionTest {
    @TempDir
    Path root;

    @Test
    void createsATableThatMeetsTheSpecification() {
        TableFixture table = new TableFixture(root.resolve("new/table"));
        CommitResult result =
                table.log.createTable(SCHEMA, "p").add(file("a", 1)).commit("CREATE TABLE");

        assertThat(result.getVersion()).isZero();
        assertThat(result.snapshot().getSchema()).isEqualTo(SCHEMA);
        assertThat(result.snapshot().getMetadata().getId()).hasSize(36);
        assertThat(TableFixture.text(table.commitFile(0)))
                .contains(
                        "{\"protocol\":{\"minReaderVersion\":1,\"minWriterVersion\":2}}",
                        "\"format\":{\"provider\":\"parquet\",\"options\":{}}",
                        "\"configuration\":{},\"createdTime\":");
    }

    @Test
    void aTableIsCreatedOnlyOnceEvenIfItsFirstCommitIsGone() throws IOException {
        Transaction late = new TableFixture(root).log.createTable(SCHEMA);
        TableFixture table = TableFixture.create(root);
        assertThatThrownBy(() -> late.commit("CREATE TABLE"))
                .isInstanceOf(ProtocolChangedException.class)
                .hasMessageContaining("already exists");

        table.append("a", 1);
        table.log.snapshot().checkpoint();
        Files.delete(table.commitFile(0));
        assertThatThrownBy(() -> TableFixture.create(root)).isInstanceOf(ProtocolChangedException.class);
    }

    @Test
    void logsTheOperationAndKeepsTheCallersCommitInfo() {
        TableFixture table = TableFixture.create(root);
        table.begin()
                .parameter("mode", "Append")
                .metric("numFiles", 1)
                .tag("job", "7")
                .apply(ActionJson.read("{\"commitInfo\":{\"userName\":\"svc\",\"isBlindAppend\":\"no\",\"x\":[1]}}")
                        .unwrap())
                .add(file("a", 1))
                .commit("STREAMING UPDATE");

        CommitInfo info = table.info(1);
        assertThat(info.getOperation()).contains("STREAMING UPDATE");
        assertThat(info.getReadVersion()).contains(0L);
        assertThat(info.isBlindAppend()).isTrue();
        assertThat(TableFixture.text(table.commitFile(1)))
                .contains("{\"mode\":\"Append\"}", "{\"numFiles\":\"1\"}", "{\"job\":\"7\"}", "\"svc\"", "\"x\":[1]")
                .containsOnlyOnce("isBlindAppend");
    }

    @Test
    void textThatOnlyLooksLikeHalfASurrogatePairIsFine() {
        TableFixture table = TableFixture.create(root, "note", "C:\\ud800 \uD83D\uDE00");
        assertThat(table.log.snapshot().checkpoint().getActionCount()).isEqualTo(2);
    }

    @Test
    void commitsOnce() {
        Transaction transaction = TableFixture.create(root).begin().add(file("a", 1));
        transaction.commit("WRITE");
        assertThatIllegalStateException().isThrownBy(() -> transaction.commit("WRITE"));
    }

    @Test
    void replacesPartitions() {
        TableFixture table = TableFixture.create(root);
        table.begin().add(file("a", 1)).add(file("b", 2)).add(file("c", 3)).commit("WRITE");
        table.begin().replaceWhere(Expressions.parse("p < 3")).add(file("d", 2)).commit("WRITE");
        assertThat(table.paths()).containsExactly("c", "d");
        assertThat(table.info(2).isBlindAppend()).isFalse();
    }

    @Test
    void replacingEveryFileAllowsAnySchema() {
        TableFixture table = TableFixture.create(root);
        table.append("a", 1);
        StructType other = StructType.of().add("id", PrimitiveType.STRING);
        table.begin()
                .updateMetadata(
                        TableFixture.metadata().withSchemaString(other.toJson()).withPartitionColumns())
                .replaceWhere(Expressions.parse("true"))
                .add(file("b", 1).withPartitionValues(StringMap.of()))
                .commit("REPLACE TABLE");
        assertThat(table.paths()).containsExactly("b");
        assertThat(table.log.snapshot().getSchema()).isEqualTo(other);
    }

    @Test
    void aChangeThatNeedsAnEmptyTableLosesToAnyAppend() {
        TableFixture table = TableFixture.create(root);
        Transaction change = table.begin().updateSchema(SCHEMA.add("x", PrimitiveType.LONG, false));
        table.append("a", 1);
        assertThatThrownBy(() -> change.commit("ADD COLUMNS")).isInstanceOf(ConcurrentAppendException.class);
    }

    @Test
    void aBatchThatIsAlreadyThereIsNotWrittenAgain() {
        TableFixture table = TableFixture.create(root);
        assertThat(table.begin()
                        .idempotent("app", 7)
                        .add(file("a", 1))
                        .commit("WRITE")
                        .isAlreadyApplied())
                .isFalse();
        CommitResult again =
                table.begin().idempotent("app", 7).add(file("b", 1)).commit("WRITE");
        assertThat(again.isAlreadyApplied()).isTrue();
        assertThat(again.getVersion()).isOne();
        assertThat(table.begin().readAppVersion("app")).contains(7L);
        table.begin().idempotent("app", 8).add(file("c", 1)).commit("WRITE");
        assertThat(table.paths()).containsExactly("a", "c");
    }

    @Test
    void aRemovedDomainKeepsItsLastConfiguration() {
        TableFixture table = TableFixture.create(root);
        table.begin().upgradeProtocol().setDomainMetadata("d", "{\"a\":1}").commit("SET");
        assertThat(table.log.snapshot().getDomainMetadata()).containsOnlyKeys("d");
        table.begin().removeDomainMetadata("d").commit("UNSET");
        assertThat(table.log.snapshot().getDomainMetadata()).isEmpty();
        assertThat(table.actions(2))
                .contains(DomainMetadata.builder()
                        .domain("d")
                        .configuration("{\"a\":1}")
                        .removed(true)
                        .build());
    }

    @Test
    void aFeaturePropertyAsksForAProtocolAndIsNotStored() {
        Snapshot snapshot = TableFixture.create(root)
                .begin()
                .setProperty("delta.feature.v2Checkpoint", "supported")
                .commit("SET")
                .snapshot();
        assertThat(snapshot.getProtocol().getReaderFeatures().orElseThrow()).containsExactly("v2Checkpoint");
        assertThat(snapshot.getMetadata().getConfiguration()).isEmpty();
    }

    @Test
    void newPathsAreMadeRelativeAndEscapedAndTheirRemovesFollow() {
        TableFixture table = TableFixture.create(root);
        AddFile inside = file(root.toUri() + "x/a.parquet", 1);
        AddFile raw = file("hand tools/50%+b?.parquet", 1);
        table.begin()
                .add(inside)
                .add(raw)
                .add(file("file:///else where/c", 1))
                .add(file("k%3D1", 1))
                .commit("WRITE");
        assertThat(table.paths())
                .containsExactly("file:/else%20where/c", "hand%20tools/50%25+b%3F.parquet", "k%3D1", "x/a.parquet");

        table.begin()
                .remove(inside.remove())
                .remove(raw.remove())
                .remove(file("k=1", 1).remove())
                .commit("DELETE");
        assertThat(table.actions(2))
                .filteredOn(RemoveFile.class::isInstance)
                .map(action -> ((RemoveFile) action).getPath())
                .containsExactly("x/a.parquet", "hand%20tools/50%25+b%3F.parquet", "k%3D1");
    }

    @Test
    void refusesToFillAGap() throws IOException {
        TableFixture table = TableFixture.create(root);
        Transaction stale = table.begin().add(file("ours", 1));
        table.append("a", 1);
        table.append("b", 1);
        Files.delete(table.commitFile(1));
        assertThatThrownBy(() -> stale.commit("WRITE"))
                .isInstanceOf(CorruptLogException.class)
                .hasMessageContaining("version 1 is missing");
        assertThat(table.commitFile(1)).doesNotExist();
    }

    @Test
    void refusesAVersionThatCleanUpHasPassed() throws IOException {
        TableFixture table = TableFixture.create(root);
        Transaction stale = table.begin().add(file("ours", 1));
        table.append("a", 1);
        table.append("b", 1);
        table.log.snapshot().checkpoint();
        table.age(Duration.ofDays(40));
        table.log.planCleanup().apply();
        assertThatThrownBy(() -> stale.commit("WRITE")).hasMessageContaining("clean-up");
        assertThat(table.commitFile(1)).doesNotExist();
    }

    @Test
    void refusesATableThatWasDroppedOrRecreated() throws IOException {
        TableFixture table = TableFixture.create(root.resolve("t"));
        Transaction ontoNothing = table.begin().add(file("ours", 1));
        Transaction ontoAnother = table.begin().add(file("ours", 1));
        Files.move(table.root, root.resolve("trash"));
        assertThatThrownBy(() -> ontoNothing.commit("WRITE"))
                .isInstanceOf(MetadataChangedException.class)
                .hasMessageContaining("dropped");
        assertThat(table.root).doesNotExist();

        TableFixture.create(table.root);
        assertThatThrownBy(() -> ontoAnother.commit("WRITE"))
                .isInstanceOf(MetadataChangedException.class)
                .hasMessageContaining("recreated");
        assertThat(table.paths()).isEmpty();
    }

    @Test
    void aLogWhoseFilesWereOnlyTouchedIsStillTheSameTable() throws IOException {
        TableFixture table = TableFixture.create(root);
        Transaction transaction = table.begin().add(file("ours", 1));
        table.age(Duration.ofDays(1));
        assertThat(transaction.commit("WRITE").getVersion()).isOne();
    }
}
