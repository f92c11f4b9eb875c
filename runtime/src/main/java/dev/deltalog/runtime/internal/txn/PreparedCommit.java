package dev.deltalog.runtime.internal.txn;

import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.runtime.IsolationLevel;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.rules.ProposedCommit;
import dev.deltalog.runtime.internal.txn.rules.RuleBook;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A valid commit, short of what depends on the version that it gets.
 *
 * @param protocol the table's, after the commit
 * @param metadata the table's, after the commit
 */
public record PreparedCommit(
        PendingTransaction transaction,
        CommitActions actions,
        Protocol protocol,
        Metadata metadata,
        IsolationLevel isolationLevel,
        List<String> warnings) {
    public String txnId() {
        return actions.info.getTxnId().orElseThrow();
    }

    public boolean isBlindAppend() {
        return actions.info.isBlindAppend();
    }

    /** Runs the rules again, over a table whose protocol or clustering columns concurrent commits have changed. */
    public List<String> recheck(Protocol newProtocol, Optional<DomainMetadata> newClustering) {
        Optional<TableDefinition> before = transaction
                .snapshot()
                .definition()
                .map(table -> actions.protocol != null ? table : new TableDefinition(newProtocol, table.metadata()));
        ProposedCommit review = new CommitUnderReview(
                transaction, actions, before, new TableDefinition(newProtocol, metadata), newClustering);
        return Stream.concat(RuleBook.checkInput(review).stream(), RuleBook.checkCompleted(review).stream())
                .toList();
    }
}
