package dev.deltalog.runtime.internal.commit;

import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.internal.segment.Table;
import dev.deltalog.runtime.internal.upkeep.LogReads;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A commit that took a version after the transaction's snapshot. */
record Winner(long version, Actions actions) {
    /** Null if there is no such file. */
    static @Nullable Winner read(Table table, long version, Path file) {
        List<SingleAction> lines = LogReads.commit(table, file).orElse(null);
        if (lines == null) {
            return null;
        }
        Actions actions = new Actions();
        lines.forEach(line -> actions.accept(line.unwrap()));
        return new Winner(version, actions);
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
