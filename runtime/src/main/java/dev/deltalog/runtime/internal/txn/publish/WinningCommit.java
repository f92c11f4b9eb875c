package dev.deltalog.runtime.internal.txn.publish;

import dev.deltalog.model.FileAction;
import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.log.LoggedCommit;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.txn.CommitActions;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A commit that took a version after the transaction's snapshot.
 *
 * @param actions all but its file actions
 * @param files its file actions. Those of a large commit are not kept, and are read from the store each time.
 */
record WinningCommit(long version, CommitActions actions, Supplier<Stream<FileAction>> files) {

    static WinningCommit read(TableContext table, long version, StoredFile found) {
        LoggedCommit commit = new LoggedCommit(table.storage(), version, found);
        commit.holdIfSmall();
        CommitActions actions = new CommitActions(table.budget());
        commit.lines()
                .map(SingleAction::unwrap)
                .filter(action -> !(action instanceof FileAction))
                .forEach(actions::accept);
        return new WinningCommit(
                version,
                actions,
                () -> commit.lines()
                        .map(SingleAction::unwrap)
                        .filter(FileAction.class::isInstance)
                        .map(FileAction.class::cast));
    }

    boolean hasTxnId(String txnId) {
        return actions.info.getTxnId().filter(txnId::equals).isPresent();
    }

    @Override
    public String toString() {
        return "version " + version
                + actions.info.getOperation().map(name -> " (" + name + ")").orElse("");
    }
}
