package dev.deltalog.runtime.internal.table;

import dev.deltalog.model.Action;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.IsolationLevel;
import dev.deltalog.runtime.RowIndexes;
import dev.deltalog.runtime.Scan;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.internal.protocol.SchemaEdits;
import dev.deltalog.runtime.internal.txn.CommitInfos;
import dev.deltalog.runtime.internal.txn.PendingTransaction;
import dev.deltalog.runtime.internal.txn.completion.MetadataCompletion;
import dev.deltalog.runtime.internal.txn.publish.Committer;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** The public face of a pending transaction, which can be committed once. */
public final class TransactionImpl extends Transaction {
    private final PendingTransaction transaction;

    private boolean spent;

    public TransactionImpl(PendingTransaction transaction) {
        this.transaction = transaction;
    }

    @Override
    public long getReadVersion() {
        return transaction.snapshot().version();
    }

    @Override
    public Metadata getMetadata() {
        transaction.snapshot().confirmFromLog();
        return transaction.metadata();
    }

    @Override
    public Protocol getProtocol() {
        transaction.snapshot().confirmFromLog();
        return transaction.protocol();
    }

    @Override
    public Scan scan() {
        return new ScanImpl(open().snapshot().state(), transaction.reads());
    }

    @Override
    public Optional<Long> readAppVersion(String appId) {
        return open().readAppVersion(appId);
    }

    @Override
    public Transaction rewrite(Iterable<AddFile> oldFiles, Iterable<AddFile> newFiles) {
        open().rewrites().rewrite(oldFiles, newFiles);
        return this;
    }

    @Override
    public Transaction deleteRows(AddFile file, RowIndexes rows) {
        open().deletions().delete(file, rows);
        return this;
    }

    @Override
    public Transaction apply(Action action) {
        open().accept(Objects.requireNonNull(action, "action"));
        return this;
    }

    @Override
    public Transaction addColumn(String parent, StructField column) {
        return updateSchema(SchemaEdits.add(getMetadata().schema(), SchemaEdits.path(parent), column));
    }

    @Override
    public Transaction dropColumn(String path) {
        open().vacate(path, SchemaEdits::drop);
        return this;
    }

    @Override
    public Transaction renameColumn(String path, String newName) {
        open().vacate(path, (schema, names) -> SchemaEdits.rename(schema, names, newName));
        return this;
    }

    @Override
    public Transaction alterColumnType(String path, DataType type) {
        return updateSchema(SchemaEdits.retype(getMetadata().schema(), SchemaEdits.path(path), type));
    }

    @Override
    public Transaction dropNotNull(String path) {
        return updateSchema(SchemaEdits.dropNotNull(getMetadata().schema(), SchemaEdits.path(path)));
    }

    @Override
    public Transaction replaceWhere(Expression partitionPredicate) {
        open().replaceWhere(Objects.requireNonNull(partitionPredicate, "partitionPredicate"));
        return this;
    }

    @Override
    public Transaction removeProperty(String key) {
        return apply(MetadataCompletion.without(getMetadata(), key));
    }

    @Override
    public Transaction clusterBy(String... columns) {
        open().clusterBy(List.of(columns));
        return this;
    }

    @Override
    public Transaction upgradeProtocol() {
        open().protocolChange().followMetadata();
        return this;
    }

    @Override
    public Transaction addFeature(String name) {
        open().protocolChange().addFeature(Objects.requireNonNull(name, "name"));
        return this;
    }

    @Override
    public Transaction idempotent(String appId, long version) {
        open().idempotent(appId, version);
        return this;
    }

    @Override
    public Transaction removeDomainMetadata(String domain) {
        open().removeDomain(domain);
        return this;
    }

    @Override
    public Transaction parameter(String name, String value) {
        open().describe(info -> CommitInfos.withParameter(info, name, value));
        return this;
    }

    @Override
    public Transaction metric(String name, long value) {
        open().describe(info -> CommitInfos.withMetric(info, name, value));
        return this;
    }

    @Override
    public Transaction tag(String name, String value) {
        open().describe(info -> CommitInfos.withTag(info, name, value));
        return this;
    }

    @Override
    public Transaction rowDutiesMet(String... features) {
        open().declareDutiesMet(List.of(features));
        return this;
    }

    @Override
    public Transaction vouchForFiles() {
        open().vouchForFiles();
        return this;
    }

    @Override
    public Transaction isolationLevel(IsolationLevel level) {
        open().setIsolationLevel(Objects.requireNonNull(level, "level"));
        return this;
    }

    @Override
    public Transaction maxAttempts(int attempts) {
        if (attempts < 1) {
            throw new IllegalArgumentException("A commit needs at least one attempt, not " + attempts);
        }
        open().setMaxAttempts(attempts);
        return this;
    }

    @Override
    public Transaction withoutCheckpoint() {
        open().skipUpkeep();
        return this;
    }

    @Override
    public CommitResult commit(String operation) {
        Objects.requireNonNull(operation, "operation");
        return finish(finished -> new CommitResultImpl(finished.snapshot(), Committer.commit(finished, operation)));
    }

    @Override
    public List<String> dryRun(String operation) {
        Objects.requireNonNull(operation, "operation");
        return finish(finished -> Committer.dryRun(finished, operation));
    }

    private <R> R finish(Function<PendingTransaction, R> end) {
        PendingTransaction finished = open();
        spent = true;
        try {
            return end.apply(finished);
        } finally {
            finished.release();
        }
    }

    /** Every transaction is one of these. */
    public static PendingTransaction pendingOf(Transaction transaction) {
        return ((TransactionImpl) transaction).transaction;
    }

    private PendingTransaction open() {
        if (spent) {
            throw new IllegalStateException("commit() was already called. Start a new transaction");
        }
        return transaction;
    }
}
