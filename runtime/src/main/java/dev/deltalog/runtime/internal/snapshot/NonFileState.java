package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.SetTransaction;
import dev.deltalog.model.SingleAction;
import dev.deltalog.model.VersionChecksum;
import dev.deltalog.runtime.internal.checkpoint.OpenCheckpoint;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The state of a table apart from its files. It is fed newest first, so the first action of each identity stays. */
final class NonFileState {
    /** The two halves, which are read apart since most callers need only the first. */
    enum Part {
        PROTOCOL_AND_METADATA,
        TRANSACTIONS_AND_DOMAINS
    }

    @Nullable
    Protocol protocol;

    @Nullable
    Metadata metadata;

    final Map<String, SetTransaction> transactions = new TreeMap<>();

    /** Removed domains too, as they hide older actions. */
    final Map<String, DomainMetadata> domains = new TreeMap<>();

    /**
     * Reads one part of a version's summary, from as few files as will do.
     *
     * @param checksum the content of the segment's checksum file, if it is sound
     */
    static NonFileState read(ReplayPlan plan, Optional<VersionChecksum> checksum, Part part) {
        NonFileState summary = new NonFileState();
        var checksumFile = plan.segment().checksum();
        if (checksumFile != null && checksum.isPresent() && holds(checksum.get(), part)) {
            summary.addOlder(plan.tail().after(checksumFile.getKey()), part);
            summary.addOlder(checksum.get());
            return summary;
        }
        for (ReplayPlan attempt = plan.current(); ; attempt = attempt.current()) {
            summary.addOlder(attempt.tail(), part);
            if (summary.needsNoMore(part) || attempt.segment().checkpoint() == null) {
                return summary;
            }
            Optional<List<SingleAction>> rest = attempt.tryCheckpoint(
                    part == Part.PROTOCOL_AND_METADATA
                            ? OpenCheckpoint::manifest
                            : OpenCheckpoint::transactionsAndDomains);
            if (rest.isPresent()) {
                rest.get().forEach(summary::addOlder);
                return summary;
            }
        }
    }

    /** Reads until the part is complete. Whatever else those commits hold is taken in too. */
    void addOlder(CommitRange tail, Part part) {
        try (Batches<SingleAction> batches = tail.read(reader -> Cursors.of(latestFirst(reader.readTableActions())))) {
            for (List<SingleAction> batch = batches.next(); batch != null; batch = batches.next()) {
                batch.forEach(this::addOlder);
                if (needsNoMore(part)) {
                    return;
                }
            }
        }
    }

    void addOlder(NonFileState older) {
        protocol = protocol == null ? older.protocol : protocol;
        metadata = metadata == null ? older.metadata : metadata;
        older.transactions.forEach(transactions::putIfAbsent);
        older.domains.forEach(domains::putIfAbsent);
    }

    private void addOlder(VersionChecksum checksum) {
        checksum.getProtocol().ifPresent(action -> addOlder(action.wrap()));
        checksum.getMetadata().ifPresent(action -> addOlder(action.wrap()));
        checksum.getSetTransactions().orElse(List.of()).forEach(action -> addOlder(action.wrap()));
        checksum.getDomainMetadata().orElse(List.of()).forEach(action -> addOlder(action.wrap()));
    }

    private void addOlder(SingleAction line) {
        protocol = protocol == null ? line.getProtocol().orElse(null) : protocol;
        metadata = metadata == null ? line.getMetaData().orElse(null) : metadata;
        line.getTxn().ifPresent(transaction -> transactions.putIfAbsent(transaction.getAppId(), transaction));
        line.getDomainMetadata().ifPresent(domain -> domains.putIfAbsent(domain.getDomain(), domain));
    }

    private boolean needsNoMore(Part part) {
        return protocol != null && metadata != null && part == Part.PROTOCOL_AND_METADATA;
    }

    private static boolean holds(VersionChecksum checksum, Part part) {
        return part == Part.PROTOCOL_AND_METADATA
                ? checksum.getProtocol().isPresent() && checksum.getMetadata().isPresent()
                : checksum.getSetTransactions().isPresent()
                        && checksum.getDomainMetadata().isPresent();
    }

    private static List<SingleAction> latestFirst(List<SingleAction> lines) {
        List<SingleAction> reversed = new ArrayList<>();
        for (int i = lines.size() - 1; i >= 0; i--) {
            if (lines.get(i).getAdd().isEmpty() && lines.get(i).getRemove().isEmpty()) {
                reversed.add(lines.get(i));
            }
        }
        return reversed;
    }
}
