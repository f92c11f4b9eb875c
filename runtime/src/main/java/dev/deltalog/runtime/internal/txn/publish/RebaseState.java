package dev.deltalog.runtime.internal.txn.publish;

import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.internal.txn.CommitActions;
import dev.deltalog.runtime.internal.txn.KnownFiles;
import dev.deltalog.runtime.internal.txn.PreparedCommit;
import dev.deltalog.runtime.internal.txn.ReadSnapshot;
import dev.deltalog.runtime.internal.txn.RowIds;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The end of the log as a committing transaction knows it: its snapshot, then each winner that it has got past. */
final class RebaseState {
    private final ReadSnapshot base;
    private final ConflictChecker conflicts;
    private final KnownFiles known;
    private long version;
    private Protocol protocol;
    private @Nullable WinningCommit lastWinner;
    private Optional<DomainMetadata> rowIdDomain = Optional.empty();

    RebaseState(PreparedCommit plan) {
        this.base = plan.draft().base;
        this.conflicts = new ConflictChecker(plan);
        this.known = plan.draft().reads.known();
        this.version = base.version();
        this.protocol = plan.protocol();
    }

    /** Moves past the next commit, or throws the conflict. */
    void pass(WinningCommit winner) {
        conflicts.check(winner, protocol);
        CommitActions actions = winner.actions();
        version = winner.version();
        lastWinner = winner;
        protocol = actions.protocol != null ? actions.protocol : protocol;
        actions.domains.stream()
                .filter(domain -> domain.getDomain().equals(RowIds.DOMAIN))
                .forEach(domain -> rowIdDomain = Optional.of(domain));
        actions.adds.forEach(add -> known.forget(add.getPath()));
        actions.removes.forEach(remove -> known.forget(remove.getPath()));
    }

    long version() {
        return version;
    }

    /** The protocol that our commit will be under. */
    Protocol protocol() {
        return protocol;
    }

    /** The row id high-water mark, if a winner moved it. */
    Optional<DomainMetadata> rowIdDomain() {
        return rowIdDomain;
    }

    long inCommitTimestamp() {
        Optional<Long> timestamp =
                lastWinner != null ? lastWinner.actions().info.getInCommitTimestamp() : base.inCommitTimestamp();
        return timestamp.orElseThrow(() -> new CorruptLogException("Version " + version + " of "
                + base.table().root() + " has no commitInfo.inCommitTimestamp, although the table has them enabled"));
    }
}
