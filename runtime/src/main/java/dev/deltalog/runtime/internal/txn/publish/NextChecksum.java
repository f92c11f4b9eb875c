package dev.deltalog.runtime.internal.txn.publish;

import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.SetTransaction;
import dev.deltalog.model.VersionChecksum;
import dev.deltalog.model.internal.json.VersionChecksumJson;
import dev.deltalog.runtime.internal.checksum.FileLedger;
import dev.deltalog.runtime.internal.checksum.KnownFiles;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.log.JsonRecordFiles;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.txn.CommitActions;
import dev.deltalog.runtime.internal.txn.PendingTransaction;
import dev.deltalog.runtime.internal.txn.PreparedCommit;
import dev.deltalog.runtime.internal.txn.ReadSnapshot;
import dev.deltalog.runtime.internal.upkeep.Checksums;
import dev.deltalog.runtime.internal.upkeep.LogReads;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Derives a commit's checksum from a recent one and the commits since. Where that is uncertain, it writes none. */
final class NextChecksum {
    /** How far back a checksum may be, since a rival may not have written its own yet, or may write none. */
    private static final int MAX_STEPS = 10;

    private final FileLedger ledger;
    private final long startVersion;
    private Optional<List<SetTransaction>> transactions;
    private Optional<List<DomainMetadata>> domains;

    private NextChecksum(VersionChecksum start, long startVersion) {
        this.ledger = FileLedger.of(start, startVersion);
        this.startVersion = startVersion;
        this.transactions = start.getSetTransactions();
        this.domains = start.getDomainMetadata();
    }

    static void write(PreparedCommit plan, CommitAttempt won) {
        PendingTransaction draft = plan.draft();
        TableContext table = draft.base.table();
        NextChecksum next = start(draft.base, won.version() - 1).orElse(null);
        if (next != null
                && next.catchUp(draft.base, won.version() - 1)
                && next.apply(won.actions(), draft.reads.known(), draft.vouched)) {
            VersionChecksum.Builder checksum = next.ledger
                    .toChecksum(won.version())
                    .txnId(plan.txnId())
                    .inCommitTimestamp(won.actions().info.getInCommitTimestamp())
                    .setTransactions(next.transactions)
                    .domainMetadata(next.domains)
                    .protocol(won.protocol());
            Checksums.write(table, won.version(), checksum, won.metadata());
        }
    }

    private static Optional<NextChecksum> start(ReadSnapshot base, long previous) {
        if (base.isNew()) {
            return Optional.of(new NextChecksum(
                    VersionChecksum.builder()
                            .numFiles(0)
                            .tableSizeBytes(0)
                            .setTransactions(List.of())
                            .domainMetadata(List.of())
                            .build(),
                    -1));
        }
        long oldest = previous - MAX_STEPS;
        for (long version = previous; version >= Math.max(oldest, base.version()); version--) {
            long at = version;
            Optional<VersionChecksum> found = (at == base.version()
                            ? base.checksum()
                            : Optional.<VersionChecksum>empty())
                    .or(() -> LogReads.checksum(base.table(), at));
            if (found.isPresent()) {
                return Optional.of(new NextChecksum(found.get(), version));
            }
        }
        Map.Entry<Long, StoredFile> listed = base.state().segment().checksum();
        return listed == null || listed.getKey() < oldest
                ? Optional.empty()
                : JsonRecordFiles.readIfValid(
                                base.table().storage(), listed.getValue().path(), VersionChecksumJson.CODEC)
                        .map(found -> new NextChecksum(found, listed.getKey()));
    }

    private boolean catchUp(ReadSnapshot base, long previous) {
        CommitDestination log = base.destination();
        KnownFiles nothing = new KnownFiles(base.table().defaultFileSystem());
        for (long version = startVersion + 1; version <= previous; version++) {
            WinningCommit commit = ledger.knowsEveryFile() ? log.read(version) : null;
            if (commit == null || !apply(commit.actions(), nothing, false)) {
                return false;
            }
        }
        return true;
    }

    private boolean apply(CommitActions actions, KnownFiles known, boolean vouched) {
        if (actions.metadata != null && Checksums.expiresTransactions(actions.metadata)) {
            transactions = Optional.empty();
        }
        transactions = transactions.map(old -> replace(old, actions.transactions, SetTransaction::getAppId));
        domains = domains.map(old -> replace(old, actions.domains, DomainMetadata::getDomain).stream()
                .filter(domain -> !domain.isRemoved())
                .toList());
        return ledger.apply(actions.adds, actions.removes, known, vouched);
    }

    private static <T> List<T> replace(List<T> old, List<T> newer, Function<T, String> key) {
        List<T> merged = new ArrayList<>(old);
        for (T action : newer) {
            merged.removeIf(other -> key.apply(other).equals(key.apply(action)));
            merged.add(action);
        }
        return merged;
    }
}
