package dev.deltalog.suites.write;

import static dev.deltalog.runtime.TableFixture.file;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.Action;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.SetTransaction;
import dev.deltalog.model.SidecarFile;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.InterceptedLogs;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.TableFixture;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The state of each kind of action, and what a commit says of its checkpoint. */
class StateKindsTest {
    @TempDir
    Path folder;

    @Test
    void aSnapshotGivesTheStateOfAKindByItsClass() {
        TableFixture table = TableFixture.create(folder, "delta.feature.domainMetadata", "supported");
        table.begin()
                .idempotent("b", 1)
                .idempotent("a", 1)
                .setDomainMetadata("gone", "1")
                .setDomainMetadata("kept", "1")
                .add(file("x", 1))
                .add(file("y", 1))
                .commit("WRITE");
        table.log.snapshot().checkpoint();
        table.begin()
                .idempotent("b", 2)
                .removeDomainMetadata("gone")
                .remove(table.live("x").remove())
                .commit("WRITE");

        Snapshot snapshot = table.log.snapshot();
        assertThat(snapshot.getState(SetTransaction.class))
                .extracting(txn -> txn.getAppId() + txn.getVersion())
                .containsExactly("a1", "b2");
        assertThat(snapshot.getState(DomainMetadata.class))
                .extracting(DomainMetadata::getDomain)
                .containsExactly("kept");
        assertThat(snapshot.getState(Protocol.class)).containsExactly(snapshot.getProtocol());
        assertThat(snapshot.getState(Metadata.class)).containsExactly(snapshot.getMetadata());
        assertThat(snapshot.getState(AddFile.class))
                .extracting(AddFile::getPath)
                .containsExactly("y");
        assertThat(snapshot.getState(RemoveFile.class))
                .extracting(RemoveFile::getPath)
                .containsExactly("x");
        for (Class<? extends Action> kind : List.of(CommitInfo.class, SidecarFile.class, Action.class)) {
            assertThatThrownBy(() -> snapshot.getState(kind))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining(kind.getSimpleName());
        }
    }

    @Test
    void aCommitTellsOfItsCheckpoint() {
        TableFixture table = TableFixture.create(folder, "delta.checkpointInterval", "2");
        CommitResult first = table.begin().add(file("x", 1)).commit("WRITE");
        CommitResult second = table.begin().add(file("y", 1)).commit("WRITE");

        assertThat(first.getCheckpoint()).isEmpty();
        assertThat(second.getCheckpoint().orElseThrow().getAddFileCount()).isEqualTo(2);
        assertThat(List.of(first, second))
                .allSatisfy(result -> assertThat(result.getCheckpointFailure()).isEmpty());
    }

    @Test
    void aCommitStandsAndTellsWhenItsCheckpointFails() {
        TableFixture table = TableFixture.create(folder, "delta.checkpointInterval", "1");
        DeltaLog failing = InterceptedLogs.open(folder, (description, call) -> {
            if (description.endsWith(".checkpoint.parquet")) {
                throw new NoSuchMethodError("an old library");
            }
            return call.proceed();
        });

        CommitResult result =
                failing.snapshot().newTransaction().add(file("x", 1)).commit("WRITE");

        assertThat(result.getCheckpoint()).isEmpty();
        assertThat(result.getCheckpointFailure().orElseThrow()).hasMessage("an old library");
        assertThat(result.toString()).contains("committed version 1, but its checkpoint failed");
        assertThat(table.paths()).containsExactly("x");
    }
}
