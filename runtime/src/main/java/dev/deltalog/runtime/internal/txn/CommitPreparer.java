package dev.deltalog.runtime.internal.txn;

import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.runtime.IsolationLevel;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.FileActionList;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.protocol.hooks.FeatureHooks;
import dev.deltalog.runtime.internal.stats.TableLayout;
import dev.deltalog.runtime.internal.txn.rules.RuleBook;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Completes a transaction's actions and holds them to the rules. Nothing is written before they have passed. */
final class CommitPreparer {
    private final PendingTransaction transaction;
    private final ReadSnapshot snapshot;
    private final CommitActions actions;

    private CommitPreparer(PendingTransaction transaction) {
        this.transaction = transaction;
        this.snapshot = transaction.snapshot();
        this.actions = transaction.actions().copy();
    }

    static PreparedCommit prepare(PendingTransaction transaction, String operation) {
        return new CommitPreparer(transaction).prepare(operation);
    }

    private PreparedCommit prepare(String operation) {
        TableDefinition table = DefinitionChange.settle(transaction, actions);
        addDeletions();
        CommitUnderReview review =
                new CommitUnderReview(transaction, actions, snapshot.definition(), table, Optional.empty());
        List<String> warnings = new ArrayList<>(RuleBook.checkInput(review));
        if (!transaction.isDropStep()) {
            warnings.addAll(completeAndCheck(review, table));
        }
        // Where transactions expire, one without a time counts as expired already.
        if (TableProperty.SET_TRANSACTION_RETENTION.isSet(table.metadata())) {
            actions.transactions.replaceAll(
                    txn -> txn.withLastUpdated(txn.getLastUpdated().orElse(snapshot.now())));
        }
        IsolationLevel level = review.dependsOnEveryFile() ? IsolationLevel.SERIALIZABLE : isolationLevel();
        actions.info = describe(operation, level);
        for (FeatureHooks hooks : Feature.allHooks()) {
            actions.info = hooks.describe(review, actions.info);
        }

        return new PreparedCommit(
                transaction, actions, table.protocol(), table.metadata(), level, List.copyOf(warnings));
    }

    private List<String> completeAndCheck(CommitUnderReview review, TableDefinition table) {
        if (!transaction.inheritsFiles()) {
            completeFileActions(table);
        }
        transaction.deletions().check(transaction.reads().known());
        List<String> warnings =
                new ArrayList<>(transaction.rewrites().check(transaction.reads().known()));
        Feature.allHooks().forEach(hooks -> hooks.completeFiles(review));
        warnings.addAll(RuleBook.checkCompleted(review));
        return warnings;
    }

    private void addDeletions() {
        boolean onlyDeletes = !transaction.deletions().isEmpty()
                && actions.countFiles() == 0
                && actions.metadata == null
                && actions.protocol == null;
        if (onlyDeletes) {
            // No row is written, and readers of the change data feed derive the deleted rows from the vectors.
            transaction.dutiesMet().addAll(EnumSet.allOf(Feature.class));
        }
        transaction.deletions().addTo(actions);
    }

    private void completeFileActions(TableDefinition table) {
        KnownFiles known = transaction.reads().known();
        FileActionList<RemoveFile> replaced = Replacement.removes(transaction, actions, table);
        FileMatching.match(transaction, actions);
        actions.removes.addAll(replaced);
        if (!actions.adds.isEmpty() || !actions.changeFiles.isEmpty()) {
            PartitionSpelling spelling = new PartitionSpelling(TableLayout.of(table.protocol(), table.metadata()));
            ForeignFiles foreign = new ForeignFiles(snapshot, actions);
            actions.adds.replaceAll(add -> known.isLive(add)
                    ? add
                    : foreign.checked(add).withPartitionValues(spelling.of(add.getPartitionValues())));
            actions.changeFiles.replaceAll(file -> file.withPartitionValues(spelling.of(file.getPartitionValues())));
        }
    }

    private IsolationLevel isolationLevel() {
        if (transaction.isolationLevel() != null) {
            return transaction.isolationLevel();
        }
        return actions.hasOnlyFileActions()
                        && !actions.changesData()
                        && !transaction.actions().changesData()
                ? IsolationLevel.SNAPSHOT_ISOLATION
                : IsolationLevel.SERIALIZABLE;
    }

    private CommitInfo describe(String operation, IsolationLevel level) {
        CommitInfo given = CommitInfos.withoutOurKeys(transaction.rewrites().describe(actions.info));
        return given.withOperation(operation)
                .withOperationParameters(given.getOperationParameters().orElse(JsonObject.empty()))
                .withReadVersion(snapshot.isNew() ? Optional.empty() : Optional.of(snapshot.version()))
                .withIsolationLevel(level.wireName())
                .withBlindAppend(!transaction.reads().hasScanned()
                        && !transaction.isUndo()
                        && actions.removes.isEmpty()
                        && actions.changeFiles.isEmpty())
                .withEngineInfo(given.getEngineInfo().orElseGet(CommitInfos::engineInfo))
                .withTxnId(UUID.randomUUID().toString());
    }
}
