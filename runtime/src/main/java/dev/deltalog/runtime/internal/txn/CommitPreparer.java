package dev.deltalog.runtime.internal.txn;

import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.SetTransaction;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.IsolationLevel;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.ProtocolSupport;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.txn.rules.RequiredFields;
import dev.deltalog.runtime.internal.txn.rules.UnicodeRules;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** Validates and completes a draft. Nothing is written before it has passed. */
public final class CommitPreparer {
    private final PendingTransaction draft;
    private final ReadSnapshot base;
    private final CommitActions actions;

    private CommitPreparer(PendingTransaction draft) {
        this.draft = draft;
        this.base = draft.base;
        this.actions = draft.actions.copy();
    }

    public static PreparedCommit plan(PendingTransaction draft, String operation) {
        return new CommitPreparer(draft).plan(operation);
    }

    private PreparedCommit plan(String operation) {
        UnicodeRules.check(actions.stream().toList());
        actions.stream().forEach(RequiredFields::check);
        TableChange change = TableChange.settle(draft, actions);
        Protocol protocol = change.protocol();
        Metadata metadata = change.metadata();
        Replacement.apply(draft, actions, protocol, metadata);
        checkAppendOnly();
        change.prepareExistingFiles();
        FileMatching.match(draft, actions);
        change.checkSurvivingFiles();
        new FileRules(draft, protocol, metadata).check(actions);
        checkTransactions();
        checkDomains(protocol);
        if (actions.changesData()) {
            ProtocolSupport.checkRowDuties(protocol, metadata, draft.dutiesMet);
        }
        if (RowIds.areAssigned(protocol, metadata)) {
            RowIds.dropForeignIds(base, actions, draft.reads.known());
        }
        IsolationLevel level = change.dependsOnEveryFile() ? IsolationLevel.SERIALIZABLE : isolationLevel();
        actions.info = describe(operation, level, Feature.ROW_TRACKING.isActive(protocol, metadata));
        return new PreparedCommit(draft, actions, protocol, metadata, level);
    }

    private void checkAppendOnly() {
        Optional<RemoveFile> deletion =
                actions.removes.stream().filter(RemoveFile::isDataChange).findFirst();
        if (deletion.isPresent()
                && !base.isNew()
                && TableProperty.APPEND_ONLY.isTrue(base.state().metadata())) {
            throw new UnsupportedOperationException(
                    "Cannot remove '" + deletion.get().getPath() + "' with dataChange=true: "
                            + base.table().root() + " is append-only. Set delta.appendOnly=false in an earlier commit");
        }
    }

    private void checkTransactions() {
        checkUnique(
                "txn for appId",
                actions.transactions.stream().map(SetTransaction::getAppId).toList());
        // Where transactions expire, one without a time counts as expired already.
        if (TableProperty.SET_TRANSACTION_RETENTION.isSet(draft.metadata())) {
            actions.transactions.replaceAll(
                    txn -> txn.withLastUpdated(txn.getLastUpdated().orElse(base.now())));
        }
    }

    private void checkDomains(Protocol protocol) {
        checkUnique(
                "domainMetadata for",
                actions.domains.stream().map(DomainMetadata::getDomain).toList());
        for (DomainMetadata domain : actions.domains) {
            if (domain.getDomain().startsWith("delta.")) {
                throw new InvalidCommitException(
                        "Cannot commit domain '" + domain.getDomain() + "': the protocol reserves names in 'delta.'");
            }
            if (!Feature.DOMAIN_METADATA.isSupported(protocol)) {
                throw new InvalidCommitException("Cannot commit domain '" + domain.getDomain()
                        + "': the table's protocol lacks the feature domainMetadata. Call addFeature first");
            }
        }
    }

    private static void checkUnique(String kind, List<String> keys) {
        Set<String> seen = new HashSet<>();
        for (String key : keys) {
            if (!seen.add(key)) {
                throw new InvalidCommitException("The commit has a duplicate " + kind + " '" + key + "'");
            }
        }
    }

    private IsolationLevel isolationLevel() {
        if (draft.isolationLevel != null) {
            return draft.isolationLevel;
        }
        return actions.hasOnlyFileActions() && !actions.changesData()
                ? IsolationLevel.SNAPSHOT_ISOLATION
                : IsolationLevel.SERIALIZABLE;
    }

    private CommitInfo describe(String operation, IsolationLevel level, boolean tracksRows) {
        CommitInfo given = CommitInfos.withoutOurKeys(actions.info);
        CommitInfo info = given.withOperation(operation)
                .withOperationParameters(given.getOperationParameters().orElse(JsonObject.empty()))
                .withReadVersion(base.isNew() ? Optional.empty() : Optional.of(base.version()))
                .withIsolationLevel(level.wireName())
                .withBlindAppend(
                        !draft.reads.hasScanned() && actions.removes.isEmpty() && actions.changeFiles.isEmpty())
                .withEngineInfo(given.getEngineInfo().orElseGet(CommitInfos::engineInfo))
                .withTxnId(UUID.randomUUID().toString());
        StringMap tags = info.getTags();
        return tracksRows && (tags == null || !tags.containsKey(RowIds.PRESERVED_TAG))
                ? CommitInfos.withTag(info, RowIds.PRESERVED_TAG, Boolean.toString(!RowIds.mayCopyRows(actions)))
                : info;
    }
}
