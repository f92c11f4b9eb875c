package dev.deltalog.runtime.internal.txn.publish;

import dev.deltalog.model.Action;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.DomainMetadata;
import dev.deltalog.runtime.internal.protocol.FileActionList;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.hooks.FeatureHooks;
import dev.deltalog.runtime.internal.txn.CommitActions;
import dev.deltalog.runtime.internal.txn.PendingTransaction;
import dev.deltalog.runtime.internal.txn.ReadSnapshot;
import java.util.Optional;

/** One attempt, as the features' hooks see it. */
record HookedAttempt(RebaseState rebase, PendingTransaction transaction, CommitActions actions, TableDefinition after)
        implements FeatureHooks.Attempt {
    @Override
    public long version() {
        return rebase.version() + 1;
    }

    @Override
    public Optional<TableDefinition> before() {
        return transaction.snapshot().definition();
    }

    @Override
    public FileActionList<AddFile> adds() {
        return actions.adds;
    }

    @Override
    public CommitInfo info() {
        return actions.info;
    }

    @Override
    public long previousTime() {
        ReadSnapshot snapshot = transaction.snapshot();
        return snapshot.hasInCommitTimestamps() ? rebase.inCommitTimestamp() : snapshot.fileTime(rebase.version());
    }

    @Override
    public Optional<DomainMetadata> domain(String name) {
        return rebase.concurrentDomain(name).or(() -> transaction.snapshot().domain(name));
    }

    @Override
    public Optional<DomainMetadata> restoredDomain(String name) {
        return transaction.restored().map(state -> state.domains().get(name));
    }

    @Override
    public void put(Action action) {
        actions.accept(action);
    }
}
