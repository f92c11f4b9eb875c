package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.model.Action;
import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.SetTransaction;
import dev.deltalog.model.SingleAction;
import dev.deltalog.model.internal.json.ActionKind;
import dev.deltalog.runtime.internal.checkpoint.OpenCheckpoint;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.protocol.ActionKinds;
import dev.deltalog.runtime.internal.protocol.StateKey;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The newest action for each {@link StateKey} of a table: its protocol, metadata, transactions, domains and the like.
 * Actions are added newest first, so the first one that is found for a key counts.
 */
public final class NonFileState {
    /** How much of the state to read. Most readers need only the protocol and the metadata, which are found sooner. */
    enum Extent {
        PROTOCOL_AND_METADATA,
        WHOLE
    }

    /** Removals stay, because they hide older actions. */
    private final Map<StateKey, Action> newest = new HashMap<>();

    // These are first asked for when all actions have been added.
    private volatile @Nullable Map<String, SetTransaction> transactions;
    private volatile @Nullable Map<String, DomainMetadata> domains;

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
                rest.get().forEach(line -> state.addOlder(line.unwrap()));
                return state;
            }
        }
    }

    /** Returns the state after one more commit. The commit must not set the same thing twice. */
    public NonFileState after(Stream<? extends Action> commit) {
        NonFileState next = new NonFileState();
        commit.forEach(next::addOlder);
        next.addOlder(this);
        return next;
    }

    /** The actions of one kind in the order of their keys, without removals. Transactions may have expired. */
    public <A extends Action> List<A> live(Class<A> kind) {
        return sorted(kind).filter(action -> !ActionKinds.isRemoval(action)).toList();
    }

    /** The transactions by application id. They may have expired. */
    Map<String, SetTransaction> transactions() {
        Map<String, SetTransaction> known = transactions;
        if (known == null) {
            known = byName(live(SetTransaction.class), SetTransaction::getAppId);
            transactions = known;
        }
        return known;
    }

    /** The live domains by name. */
    Map<String, DomainMetadata> domains() {
        Map<String, DomainMetadata> known = domains;
        if (known == null) {
            known = byName(live(DomainMetadata.class), DomainMetadata::getDomain);
            domains = known;
        }
        return known;
    }

    private static <A> Map<String, A> byName(List<A> actions, Function<A, String> name) {
        Map<String, A> named = new TreeMap<>();
        actions.forEach(action -> named.put(name.apply(action), action));
        return Collections.unmodifiableMap(named);
    }

    /** The actions of every kind, removals included. */
    List<Action> actions() {
        return sorted(Action.class).toList();
    }

    @Nullable
    Protocol protocol() {
        return (Protocol) newest.get(new StateKey(ActionKind.PROTOCOL, List.of()));
    }

    @Nullable
    Metadata metadata() {
        return (Metadata) newest.get(new StateKey(ActionKind.META_DATA, List.of()));
    }

    private <A extends Action> Stream<A> sorted(Class<A> kind) {
        return newest.entrySet().stream()
                .filter(entry -> kind.isInstance(entry.getValue()))
                .sorted(Map.Entry.comparingByKey(
                        Comparator.comparing(StateKey::kind).thenComparing(StateKey::text)))
                .map(entry -> kind.cast(entry.getValue()));
    }

    /** Reads older commits until the extent is complete. Any other non-file actions in them are added too. */
    void addOlder(CommitRange commits, Extent extent) {
        try (Batches<SingleAction> batches =
                commits.read(reader -> Cursors.of(latestFirst(reader.readNonFileActions())))) {
            for (List<SingleAction> batch = batches.next(); batch != null; batch = batches.next()) {
                batch.forEach(line -> addOlder(line.unwrap()));
                if (isComplete(extent)) {
                    return;
                }
            }
        }
    }

    void addOlder(NonFileState older) {
        older.newest.forEach(newest::putIfAbsent);
    }

    void addOlder(Protocol olderProtocol, Metadata olderMetadata) {
        addOlder(olderProtocol);
        addOlder(olderMetadata);
    }

    private void addOlder(Action action) {
        StateKey.of(action).ifPresent(key -> newest.putIfAbsent(key, action));
    }

    private boolean isComplete(Extent extent) {
        return extent == Extent.PROTOCOL_AND_METADATA && protocol() != null && metadata() != null;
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
