package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.model.Action;
import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.SingleAction;
import dev.deltalog.model.VersionChecksum;
import dev.deltalog.runtime.internal.checkpoint.OpenCheckpoint;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.protocol.ActionKinds;
import dev.deltalog.runtime.internal.protocol.Normalized;
import dev.deltalog.runtime.internal.protocol.StateKey;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Compares the protocol, metadata, transactions and domains of a segment's checksums with the log, oldest checksum first. */
final class NonFileComparison {
    private final NavigableMap<Long, List<Action>> unapplied = new TreeMap<>();
    private final Map<StateKey, Action> logged = new HashMap<>();

    static NonFileComparison of(ReplayPlan plan) {
        Optional<List<SingleAction>> base = plan.tryCheckpoint(OpenCheckpoint::nonFileActions);
        if (base.isEmpty() && plan.segment().checkpoint() != null) {
            return of(plan.current());
        }
        NonFileComparison comparison = new NonFileComparison();
        comparison.unapplied.put(-1L, stateActions(base.orElse(List.of())));
        Batches<Map.Entry<Long, List<Action>>> commits = plan.commits()
                .read(reader -> Cursors.of(List.of(
                        Map.entry(reader.commitFile().lastVersion(), stateActions(reader.readNonFileActions())))));
        Cursors.forEach(commits, commit -> comparison.unapplied.put(commit.getKey(), commit.getValue()));
        return comparison;
    }

    private static List<Action> stateActions(List<SingleAction> lines) {
        return lines.stream()
                .map(SingleAction::unwrap)
                .filter(action ->
                        !(action instanceof FileAction) && StateKey.of(action).isPresent())
                .toList();
    }

    /** How the checksum differs, if it does. */
    Optional<String> difference(long version, VersionChecksum checksum) {
        Map<Long, List<Action>> due = unapplied.headMap(version, true);
        due.values()
                .forEach(actions ->
                        actions.forEach(action -> logged.put(StateKey.of(action).orElseThrow(), action)));
        due.clear();
        // Where transactions expire, each writer's clock decides which it keeps.
        boolean expire = checksum.getMetadata()
                .filter(TableProperty.SET_TRANSACTION_RETENTION::isSet)
                .isPresent();
        List<Action> recorded = Stream.<Stream<? extends Action>>of(
                        checksum.getProtocol().stream(),
                        checksum.getMetadata().stream(),
                        checksum.getSetTransactions().filter(unused -> !expire).orElse(List.of()).stream(),
                        checksum.getDomainMetadata().orElse(List.of()).stream())
                .<Action>flatMap(actions -> actions)
                .filter(action -> !ActionKinds.isRemoval(action))
                .toList();
        Set<StateKey> keys = new HashSet<>();
        for (Action action : recorded) {
            StateKey key = StateKey.of(action).orElseThrow();
            keys.add(key);
            Action actual = logged.get(key);
            if (actual == null || !Normalized.isSameState(action, actual)) {
                return Optional.of("records another " + describe(key) + " than the log");
            }
        }
        return checksum.getDomainMetadata()
                .flatMap(unused -> logged.entrySet().stream()
                        .filter(entry -> entry.getValue() instanceof DomainMetadata domain
                                && !domain.isRemoved()
                                && !keys.contains(entry.getKey()))
                        .findFirst())
                .map(entry -> "lacks the log's " + describe(entry.getKey()));
    }

    private static String describe(StateKey key) {
        return key.kind().wireName() + " action" + (key.values().isEmpty() ? "" : " for " + key.text());
    }
}
