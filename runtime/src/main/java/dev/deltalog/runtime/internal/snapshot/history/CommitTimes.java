package dev.deltalog.runtime.internal.snapshot.history;

import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.Metadata;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.log.JsonLogFiles;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.snapshot.TableState;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** When each commit was made: its in-commit timestamp where the table uses those, else its file's time, made to rise. */
public final class CommitTimes {
    private static final long NEVER = Long.MAX_VALUE;

    private final TableContext table;
    private final FileTimes fileTimes;
    private final boolean knowsState;
    private final long inCommitSince;
    private final Optional<Long> enablementMillis;

    /**
     * @param listed what the caller has listed already, if anything. More is listed only if file times need it.
     * @param state says whether, and since when, in-commit timestamps count. Without it, each commit that has one goes by it.
     */
    public CommitTimes(TableContext table, @Nullable LogListing listed, Optional<TableState> state) {
        this.table = table;
        this.knowsState = state.isPresent();
        state.filter(known -> Feature.IN_COMMIT_TIMESTAMP.isSupported(known.protocol()))
                .ifPresent(known -> TableProperty.ENABLE_IN_COMMIT_TIMESTAMPS.check(known.metadata()));
        this.fileTimes = new FileTimes(table, listed);
        Optional<Metadata> enabled = state.filter(
                        known -> Feature.IN_COMMIT_TIMESTAMP.isActive(known.protocol(), known.metadata()))
                .map(TableState::metadata);
        this.inCommitSince = enabled.map(metadata -> TableProperty.IN_COMMIT_TIMESTAMP_ENABLEMENT_VERSION
                        .number(metadata)
                        .orElse(0L))
                .orElse(NEVER);
        this.enablementMillis = enabled.flatMap(TableProperty.IN_COMMIT_TIMESTAMP_ENABLEMENT_TIMESTAMP::number);
    }

    /** The time of a listed commit, in milliseconds since the epoch. */
    public long of(long version, StoredFile commit) {
        return of(version, commit, () -> JsonLogFiles.commitInfo(table.storage(), commit));
    }

    /** The same, for a caller that may have read the {@code commitInfo} already. */
    public long of(long version, StoredFile commit, Supplier<Optional<CommitInfo>> info) {
        if (!knowsState) {
            return info.get().flatMap(CommitInfo::getInCommitTimestamp).orElseGet(() -> fileTimes.of(version, commit));
        }
        if (version < inCommitSince) {
            return fileTimes.of(version, commit);
        }
        return info.get()
                .flatMap(CommitInfo::getInCommitTimestamp)
                .orElseThrow(() -> new CorruptLogException(commit + " has no commitInfo.inCommitTimestamp, although"
                        + " in-commit timestamps are enabled from version " + inCommitSince));
    }

    /** The first version whose time is its in-commit timestamp; past any version if there is none. */
    long inCommitSince() {
        return inCommitSince;
    }

    Optional<Long> enablementMillis() {
        return enablementMillis;
    }
}
