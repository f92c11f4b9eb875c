package dev.deltalog.runtime.internal.txn.publish;

import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.internal.protocol.ClusteringDomain;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.snapshot.KnownCommit;
import dev.deltalog.runtime.internal.txn.CommitActions;
import dev.deltalog.runtime.internal.txn.KnownFiles;
import dev.deltalog.runtime.internal.txn.PreparedCommit;
import dev.deltalog.runtime.internal.txn.ReadSnapshot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The end of the log as a committing transaction knows it: its snapshot, then each concurrent commit that it has got past. */
final class RebaseState {
    private final PreparedCommit prepared;
    private final ReadSnapshot snapshot;
    private final ConflictChecker conflicts;
    private final KnownFiles known;
    private long version;
    private Protocol protocol;
    private @Nullable WinningCommit lastWinner;
    private final Map<String, DomainMetadata> domains = new HashMap<>();
    private List<String> warnings;

    RebaseState(PreparedCommit prepared) {
        this.snapshot = prepared.transaction().snapshot();
        this.conflicts = new ConflictChecker(prepared);
        this.known = prepared.transaction().reads().known();
        this.version = snapshot.version();
        this.protocol = prepared.protocol();
        this.prepared = prepared;
        this.warnings = prepared.warnings();
    }

    /** Moves past the next commit, or throws the conflict. */
    void pass(WinningCommit winner) {
        conflicts.check(winner, protocol);
        CommitActions actions = winner.actions();
        version = winner.version();
        lastWinner = winner;
        snapshot.learn(version, KnownCommit.read(actions.stream()));
        protocol = actions.protocol != null ? actions.protocol : protocol;
        actions.domains.forEach(domain -> domains.put(domain.getDomain(), domain));
        // A concurrent change of metadata is a conflict, so these two are all that can change the rules' verdict.
        if (actions.protocol != null || actions.domains.stream().anyMatch(RebaseState::needsRecheck)) {
            warnings = prepared.recheck(protocol, concurrentDomain(ClusteringDomain.NAME));
        }
        if (conflicts.sharesPath()) {
            known.markStale();
        }
    }

    private static boolean needsRecheck(DomainMetadata domain) {
        return Feature.allHooks().stream().anyMatch(hooks -> hooks.rechecksAfter(domain.getDomain()));
    }

    List<String> warnings() {
        return warnings;
    }

    long version() {
        return version;
    }

    /** The protocol that our commit will be under. */
    Protocol protocol() {
        return protocol;
    }

    /** The domain, if a concurrent commit set it. */
    Optional<DomainMetadata> concurrentDomain(String name) {
        return Optional.ofNullable(domains.get(name));
    }

    long inCommitTimestamp() {
        Optional<Long> timestamp =
                lastWinner != null ? lastWinner.actions().info.getInCommitTimestamp() : snapshot.inCommitTimestamp();
        return timestamp.orElseThrow(() -> new CorruptLogException(
                "Version " + version + " of " + snapshot.table().root()
                        + " has no commitInfo.inCommitTimestamp, although the table has them enabled"));
    }
}
