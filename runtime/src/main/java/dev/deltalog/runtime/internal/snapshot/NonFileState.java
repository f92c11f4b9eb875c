package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.model.Action;
import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.SetTransaction;
import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.internal.checkpoint.OpenCheckpoint;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table's protocol, metadata, transactions and domains. Actions are added newest first, so the first one that is
 * found for each of them counts.
 */
public final class NonFileState {
    /** How much of the state to read. Most readers need only the protocol and the metadata, which are found sooner. */
    enum Extent {
        PROTOCOL_AND_METADATA,
        WHOLE
    }

    @Nullable
    Protocol protocol;

    @Nullable
    Metadata metadata;

    private final Map<String, SetTransaction> transactions = new TreeMap<>();

    /** Removed domains stay, because they hide older actions. */
    private final Map<String, DomainMetadata> domains = new TreeMap<>();

    /** Reads a version's state from its commits and its checkpoint, and never from a checksum. */
    static NonFileState read(ReplayPlan plan, Extent extent) {
        NonFileState state = new NonFileState();
        for (ReplayPlan attempt = plan.current(); ; attempt = attempt.current()) {
            state.addOlder(attempt.commits(), extent);
            if (state.isComplete(extent) || attempt.segment().checkpoint() == null) {
                return state;
            }
            Optional<List<SingleAction>> rest = attempt.tryCheckpoint(
                    extent == Extent.WHOLE ? OpenCheckpoint::nonFileActions : OpenCheckpoint::manifest);
            if (rest.isPresent()) {
                rest.get().forEach(state::addOlder);
                return state;
            }
        }
    }

    /** Returns the state after one more commit. The commit must not set the same thing twice. */
    public NonFileState after(Stream<? extends Action> commit) {
        NonFileState next = new NonFileState();
        commit.filter(action -> !(action instanceof FileAction)).forEach(action -> next.addOlder(action.wrap()));
        next.addOlder(this);
        return next;
    }

    /** The newest transaction of each application, expired or not. */
    public List<SetTransaction> transactions() {
        return List.copyOf(transactions.values());
    }

    public List<DomainMetadata> liveDomains() {
        return domains.values().stream().filter(domain -> !domain.isRemoved()).toList();
    }

    /** Returns the reconciled actions, including the removed domains. */
    List<Action> actions() {
        return Stream.<Stream<? extends Action>>of(
                        Stream.ofNullable(protocol),
                        Stream.ofNullable(metadata),
                        transactions.values().stream(),
                        domains.values().stream())
                .<Action>flatMap(kind -> kind)
                .toList();
    }

    /** Reads older commits until the extent is complete. Any other non-file actions in them are added too. */
    void addOlder(CommitRange commits, Extent extent) {
        try (Batches<SingleAction> batches =
                commits.read(reader -> Cursors.of(latestFirst(reader.readNonFileActions())))) {
            for (List<SingleAction> batch = batches.next(); batch != null; batch = batches.next()) {
                batch.forEach(this::addOlder);
                if (isComplete(extent)) {
                    return;
                }
            }
        }
    }

    void addOlder(NonFileState older) {
        addOlder(older.protocol, older.metadata);
        older.transactions.forEach(transactions::putIfAbsent);
        older.domains.forEach(domains::putIfAbsent);
    }

    void addOlder(@Nullable Protocol olderProtocol, @Nullable Metadata olderMetadata) {
        protocol = protocol == null ? olderProtocol : protocol;
        metadata = metadata == null ? olderMetadata : metadata;
    }

    private void addOlder(SingleAction line) {
        addOlder(line.getProtocol().orElse(null), line.getMetaData().orElse(null));
        line.getTxn().ifPresent(transaction -> transactions.putIfAbsent(transaction.getAppId(), transaction));
        line.getDomainMetadata().ifPresent(domain -> domains.putIfAbsent(domain.getDomain(), domain));
    }

    private boolean isComplete(Extent extent) {
        return protocol != null && metadata != null && extent == Extent.PROTOCOL_AND_METADATA;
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
