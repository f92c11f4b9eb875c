package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.AddCDCFile;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.MaintenanceKind;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.io.concurrent.Lazy;
import dev.deltalog.runtime.internal.log.CommitWalk;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.LoggedCommit;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.protocol.Intervals;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.snapshot.history.CommitTimes;
import dev.deltalog.runtime.internal.upkeep.WriteAccess;
import dev.deltalog.runtime.maintenance.VacuumOptions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The newest version of a table that may be vacuumed, and the commits that its retention covers.
 *
 * @param cutOff what was written or removed before this time, in milliseconds since the epoch, has expired
 * @param lastExpired the newest commit at or before the cut-off, or -1
 */
record RetentionWindow(TableState state, LogListing listing, Duration retention, long cutOff, long lastExpired) {
    private static final Duration SHORTEST_UNFORCED = Duration.ofDays(1);
    private static final Duration LONGEST_TRANSACTION = Duration.ofDays(1);

    /** Reads the log as it is now. {@code latestCutOff} keeps a plan that is applied late from reaching further than it did. */
    static RetentionWindow of(TableContext table, VacuumOptions options, long latestCutOff) {
        RetentionWindow window = of(table, state -> checkedRetention(state, options), latestCutOff);
        if (window.reachesBeyondLog()) {
            throw window.refusal("the retention of " + describe(window.retention)
                    + " is longer than the table's, and the log does not"
                    + " reach back that far to say which files it covers. Use a shorter one");
        }
        return window;
    }

    /** For a job that deletes nothing, and so may have any retention. */
    static RetentionWindow toRead(TableContext table, Optional<Duration> retention) {
        return of(table, state -> retention.orElseGet(() -> retentionOf(state)), Long.MAX_VALUE);
    }

    /** The versions that a clone retains, by its own property. */
    static RetentionWindow ofClone(TableContext clone) {
        return of(clone, RetentionWindow::retentionOf, Long.MAX_VALUE);
    }

    private static RetentionWindow of(
            TableContext table, Function<TableState, Duration> retentionToUse, long latestCutOff) {
        // The time comes first. Whatever is committed after the listing is then also after the cut-off.
        long now = table.clock().millis();
        LogListing listing = LogListing.confirmedFrom(table, 0);
        TableState state = TableState.latest(table, listing).fromLogAlone();
        Duration retention = retentionToUse.apply(state);
        long cutOff = Math.min(
                latestCutOff, retention.compareTo(Duration.ofMillis(now)) > 0 ? 0 : now - retention.toMillis());
        return new RetentionWindow(state, listing, retention, cutOff, lastCommitBy(cutOff, state, listing));
    }

    /** Whether files may have been removed within the retention that the log no longer names. */
    boolean reachesBeyondLog() {
        return lastExpired < 0 && earliestCommit() > 0 && retention.compareTo(retentionOf(state)) > 0;
    }

    /** The retention to use. Fails unless this version of the table may be vacuumed with it. */
    static Duration checkedRetention(TableState state, VacuumOptions options) {
        WriteAccess.checkWritable(state);
        WriteAccess.require(state, MaintenanceKind.VACUUM);
        reasonForForce(state, options).ifPresent(reason -> {
            throw refusal(state, reason);
        });
        return options.getRetention().orElseGet(() -> retentionOf(state));
    }

    /** Why a vacuum with these options may be planned, but not applied. */
    static Optional<String> reasonForForce(TableState state, VacuumOptions options) {
        Duration own = retentionOf(state);
        Duration retention = options.getRetention().orElse(own);
        boolean belowOwn = retention.compareTo(own) < 0;
        if (options.isForced() || (!belowOwn && retention.compareTo(SHORTEST_UNFORCED) >= 0)) {
            return Optional.empty();
        }
        return Optional.of(
                "the retention of " + describe(retention) + " is below "
                        + (belowOwn
                                ? "the table's " + describe(own) + " (" + TableProperty.DELETED_FILE_RETENTION + ")"
                                : "a day")
                        + ", so files that readers or writers still use may go. Force it (--force, or withForce in Java) only if nothing else uses the table");
    }

    static Duration retentionOf(TableState state) {
        return TableProperty.DELETED_FILE_RETENTION.duration(state.metadata()).orElseThrow();
    }

    private static long lastCommitBy(long time, TableState state, LogListing listing) {
        CommitTimes times = new CommitTimes(state.table(), listing, Optional.of(state));
        List<Map.Entry<Long, StoredFile>> commits =
                List.copyOf(listing.commits().headMap(state.version(), true).entrySet());
        int low = 0;
        for (int high = commits.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (times.of(commits.get(middle).getKey(), commits.get(middle).getValue()) > time) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low == 0 ? -1 : commits.get(low - 1).getKey();
    }

    TableContext table() {
        return state.table();
    }

    /** The oldest commit that survives, or the next to be made. */
    long earliestCommit() {
        return listing.commits().isEmpty()
                ? state.version() + 1
                : listing.commits().firstKey();
    }

    /** The change data files and the removes of the commits after the cut-off. */
    Batches<FileAction> retainedActions() {
        return fileActions(table(), listing, Math.max(lastExpired + 1, earliestCommit()), state.version(), commit -> {
            Lazy<Boolean> saysItIsRecent = new Lazy<>(() -> commit.getCommitInfo()
                    .flatMap(info -> info.getInCommitTimestamp().or(info::getTimestamp))
                    .filter(this::isRecent)
                    .isPresent());
            // A remove's own time may be in seconds, or copied from an older action. A commit file's is new after a
            // copy.
            return action -> action instanceof AddCDCFile
                    || (action instanceof RemoveFile remove
                            && (remove.getDeletionTimestamp()
                                            .map(this::isRecent)
                                            .orElse(true)
                                    || saysItIsRecent.get()));
        });
    }

    /** An action is stamped before its commit lands. */
    private boolean isRecent(long stamp) {
        return stamp >= cutOff - LONGEST_TRANSACTION.toMillis();
    }

    /** The file actions of an inclusive range of commits, which may be empty. */
    static Batches<FileAction> fileActions(TableContext table, LogListing listing, long first, long last) {
        return fileActions(table, listing, first, last, commit -> action -> true);
    }

    private static Batches<FileAction> fileActions(
            TableContext table,
            LogListing listing,
            long first,
            long last,
            Function<LoggedCommit, Predicate<FileAction>> wantedIn) {
        return CommitWalk.between(table, listing, first, last).read(commit -> {
            Predicate<FileAction> wanted = wantedIn.apply(commit);
            return Cursors.mapBatches(
                    commit.read(),
                    lines -> lines.stream()
                            .map(SingleAction::unwrap)
                            .filter(FileAction.class::isInstance)
                            .map(FileAction.class::cast)
                            .filter(wanted)
                            .toList());
        });
    }

    DeltaLogException refusal(String reason) {
        return refusal(state, reason);
    }

    static DeltaLogException refusal(TableState state, String reason) {
        return new DeltaLogException("Cannot vacuum " + state.table().root() + ": " + reason);
    }

    private static String describe(Duration retention) {
        return Intervals.spell("", retention).replace("interval ", "").replaceFirst("^(1 .*)s$", "$1");
    }
}
