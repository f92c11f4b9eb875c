package dev.deltalog.runtime.internal.txn.publish;

import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.txn.CommitActions;
import dev.deltalog.runtime.internal.upkeep.LogReads;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A commit that took a version after the transaction's snapshot. */
record WinningCommit(long version, CommitActions actions) {
    /** Null if there is no such file. */
    static @Nullable WinningCommit read(TableContext table, long version, Path file) {
        List<SingleAction> lines = LogReads.commit(table, file).orElse(null);
        if (lines == null) {
            return null;
        }
        CommitActions actions = new CommitActions();
        lines.forEach(line -> actions.accept(line.unwrap()));
        return new WinningCommit(version, actions);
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
