package dev.deltalog.runtime.internal.txn.publish;

import dev.deltalog.model.Action;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.log.JsonLogFiles;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.txn.CommitActions;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A commit that took a version after the transaction's snapshot.
 *
 * @param actions all but its file actions
 * @param files its file actions. Those of a large commit are not kept, and are read from the store each time.
 */
record WinningCommit(long version, CommitActions actions, Supplier<Stream<FileAction>> files) {
    private static final int MAX_KEPT_FILES = 5_000;

    static WinningCommit read(TableContext table, long version, StoredFile found) {
        Supplier<Stream<Action>> lines = () ->
                Cursors.stream(JsonLogFiles.actions(table.storage(), found)).map(SingleAction::unwrap);
        CommitActions actions = new CommitActions(table.budget());
        List<FileAction> kept = new ArrayList<>();
        try (Stream<Action> all = lines.get()) {
            all.forEach(action -> {
                if (!(action instanceof FileAction file)) {
                    actions.accept(action);
                } else if (kept.size() <= MAX_KEPT_FILES) {
                    kept.add(file);
                }
            });
        }
        return new WinningCommit(
                version,
                actions,
                kept.size() <= MAX_KEPT_FILES
                        ? kept::stream
                        : () -> lines.get().filter(FileAction.class::isInstance).map(FileAction.class::cast));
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
