package dev.deltalog.runtime.internal.upkeep;

import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.MetadataChangedException;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.files.LogFile;
import dev.deltalog.runtime.internal.checkpoint.OpenCheckpoint;
import dev.deltalog.runtime.internal.checkpoint.WrittenCheckpoint;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.log.CommitFile;
import dev.deltalog.runtime.internal.log.ListedCheckpoint;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.LogRetention;
import dev.deltalog.runtime.internal.log.Segments;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.log.UnusableFiles;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.report.JobRun;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.snapshot.history.FileTimes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Decides which log files have expired. It deletes nothing. */
public final class CleanupPlanner {
    private static final long DAY = Duration.ofDays(1).toMillis();

    private final TableContext table;
    private final LogListing listing;
    private final FileTimes fileTimes;
    private final long cutOff;

    private final long protectedBelow;

    private CleanupPlanner(TableContext table, LogListing listing, CleanupPolicy policy) {
        this.table = table;
        this.listing = listing;
        this.fileTimes = new FileTimes(table, listing);
        this.cutOff = policy.cutOff();
        this.protectedBelow = policy.protectedBelow();
    }

    public static CleanupPlan plan(TableState snapshot) {
        return plan(snapshot, false, CleanupPlanner::logCutOff);
    }

    /** The clean-up before checkpoint protection is dropped, which has a shorter retention of its own. */
    public static CleanupPlan planTruncation(TableState snapshot) {
        return plan(snapshot, false, state -> {
            Duration retention = TableProperty.DROP_FEATURE_RETENTION
                    .duration(state.metadata())
                    .orElseThrow();
            return state.table().clock().instant().minus(retention).toEpochMilli();
        });
    }

    /**
     * Looks at the start of the log first, and lists the rest only if a version has expired. Until then, any staged
     * commits and sidecars that were left behind stay.
     */
    public static CleanupPlan planIfExpired(TableState snapshot) {
        return plan(snapshot, true, CleanupPlanner::logCutOff);
    }

    private static CleanupPlan plan(TableState snapshot, boolean onlyIfExpired, ToLongFunction<TableState> cutOffOf) {
        return JobRun.planning(snapshot.table().reporter(), CleanupPlan.OPERATION, run -> {
            CleanupPlan plan = findExpired(snapshot, onlyIfExpired, cutOffOf);
            plan.files().forEach(file -> run.count(1, file.size()));
            return plan;
        });
    }

    private static CleanupPlan findExpired(
            TableState snapshot, boolean onlyIfExpired, ToLongFunction<TableState> cutOffOf) {
        TableState latest = snapshot.fromLogAlone();
        TableContext table = latest.table();
        CleanupPolicy policy = CleanupPolicy.of(latest, cutOffOf);
        if (policy.skipReason().isPresent()) {
            return CleanupPlan.skipped(table, policy.skipReason().get());
        }
        if (onlyIfExpired
                && !new CleanupPlanner(table, LogListing.writtenBy(table, policy.cutOff()), policy)
                        .hasExpiredVersions()) {
            return CleanupPlan.nothing(table, Optional.empty());
        }
        return new CleanupPlanner(table, LogListing.confirmedFrom(table, 0), policy)
                .plan(() -> confirm(latest, policy, cutOffOf));
    }

    /** Passes the gate, and fails if the newest version keeps more history than the one that the plan was made from. */
    private static void confirm(TableState planned, CleanupPolicy policy, ToLongFunction<TableState> cutOffOf) {
        LogListing since = SafetyGate.pass(planned);
        TableState newest =
                planned.advanceTo(since.latestVersion(), since, Map.of()).fromLogAlone();
        if (CleanupPolicy.of(newest, cutOffOf).keepsMoreThan(policy)) {
            throw new MetadataChangedException(
                    "Cannot clean up " + planned.table().root() + ": it keeps more history than it did at version "
                            + planned.version() + ". Make a new plan",
                    newest.version());
        }
    }

    private static long logCutOff(TableState state) {
        return LogRetention.cutOff(state.metadata(), state.table().clock().millis());
    }

    private boolean hasExpiredVersions() {
        long cutOffCommit = cutOffCommit();
        return listing.checkpoints().stream()
                .map(ListedCheckpoint::version)
                .filter(version -> version <= cutOffCommit)
                .findFirst()
                .filter(version -> oldestToKeep(version) >= protectedBelow
                        && !expiredVersions(version).isEmpty())
                .isPresent();
    }

    private CleanupPlan plan(Runnable confirm) {
        long cutOffCommit = cutOffCommit();
        for (ListedCheckpoint checkpoint : listing.checkpoints()) {
            long version = checkpoint.version();
            if (version > cutOffCommit) {
                continue;
            }
            if (listing.commits().tailMap(version, false).size() != listing.latestVersion() - version) {
                return CleanupPlan.skipped(
                        table, "a commit after the checkpoint at version " + version + " is missing");
            }
            if (oldestToKeep(version) < protectedBelow) {
                return CleanupPlan.skipped(
                        table,
                        "the feature checkpointProtection keeps the versions before " + protectedBelow
                                + " until all of them have expired");
            }
            List<StoredFile> files = expired(checkpoint);
            if (files.isEmpty()) {
                return CleanupPlan.nothing(table, Optional.of(version));
            }
            // It is about to be the only copy of the state.
            Optional<WrittenCheckpoint> valid = WrittenCheckpoint.inspect(table, checkpoint);
            if (valid.isPresent()) {
                TableState.of(table, Segments.build(table, listing, version, UnusableFiles.NONE))
                        .checkAgainstChecksum();
                confirm.run();
                return new CleanupPlan(table, files, Optional.of(version), valid, Optional.empty(), confirm);
            }
        }
        return CleanupPlan.nothing(table, Optional.empty());
    }

    /** The newest published commit at or before the cut-off, or -1. */
    private long cutOffCommit() {
        long found = -1;
        for (Map.Entry<Long, StoredFile> commit : listing.commits().entrySet()) {
            if (!commit.getValue().directory().equals(table.logPath())
                    || fileTimes.of(commit.getKey(), commit.getValue()) > cutOff) {
                break;
            }
            found = commit.getKey();
        }
        return found;
    }

    /** A commit whose time was raised past its predecessor's would change its time if that one went. */
    private long oldestToKeep(long checkpointVersion) {
        for (Map.Entry<Long, StoredFile> commit : listing.commits()
                .headMap(checkpointVersion, true)
                .descendingMap()
                .entrySet()) {
            if (fileTimes.of(commit.getKey(), commit.getValue())
                    == commit.getValue().modificationTime()) {
                return commit.getKey();
            }
        }
        return checkpointVersion;
    }

    /** The commits, checksums, checkpoints and compactions that the checkpoint makes needless. */
    private List<StoredFile> expiredVersions(long checkpointVersion) {
        long keep = oldestToKeep(checkpointVersion);
        List<StoredFile> files = new ArrayList<>();
        listing.compactions().stream()
                .filter(compaction -> compaction.firstVersion() <= checkpointVersion)
                .map(CommitFile::file)
                .forEach(files::add);
        Stream<StoredFile> checkpoints = Stream.concat(
                        listing.checkpoints().stream(), listing.incompleteCheckpoints().stream())
                .filter(checkpoint -> checkpoint.version() < keep)
                .flatMap(checkpoint -> checkpoint.files().stream());
        // Oldest first: a writer that still sees its snapshot's commit relies on the next one not being gone.
        // Protected checkpoints go after all commits, so that no run that is cut short exposes those.
        Stream.of(
                        checkpoints,
                        listing.checksums().headMap(keep).values().stream(),
                        listing.commits().headMap(keep).values().stream())
                .flatMap(kind -> kind)
                .sorted(Comparator.comparing(
                                (StoredFile file) -> protectedBelow > 0 && FileNames.isCheckpointFile(file.path()))
                        .thenComparing(StoredFile::name))
                .forEach(files::add);
        return files;
    }

    private List<StoredFile> expired(ListedCheckpoint kept) {
        long checkpointVersion = kept.version();
        List<StoredFile> files = expiredVersions(checkpointVersion);
        table.storage().list(FileNames.commitDirPath(table.logPath()), "").stream()
                .filter(file -> FileNames.parse(file.path()) instanceof LogFile.StagedCommit staged
                        && staged.getVersion() <= checkpointVersion)
                .forEach(files::add);
        // A checkpoint that was begun before the kept one appeared may be about to name older sidecars again.
        if (isDayOld(kept.firstFile())) {
            files.addAll(unreferencedSidecars(oldestToKeep(checkpointVersion)));
        }
        if (!files.isEmpty()) {
            table.storage().list(table.logPath(), ".", file -> file.name().startsWith(".")).stream()
                    .filter(file -> file.name().endsWith(".tmp") && isAbandoned(file))
                    .forEach(files::add);
        }
        return List.copyOf(files);
    }

    private List<StoredFile> unreferencedSidecars(long keep) {
        Map<String, StoredFile> candidates = new LinkedHashMap<>();
        table.storage().list(FileNames.sidecarDirPath(table.logPath()), "").stream()
                .filter(file -> isAbandoned(file) && !file.name().endsWith(".crc"))
                .forEach(file -> candidates.put(file.name(), file));
        List<ListedCheckpoint> newestFirst = listing.checkpoints();
        try {
            // Old sidecars mostly belong to the oldest checkpoints, so few of these are opened.
            for (int i = newestFirst.size() - 1; i >= 0 && !candidates.isEmpty(); i--) {
                if (newestFirst.get(i).version() >= keep) {
                    OpenCheckpoint.open(table, newestFirst.get(i))
                            .sidecarPaths()
                            .forEach(path -> candidates.remove(path.getName()));
                }
            }
        } catch (CorruptLogException e) {
            UnusableFiles.warn(table.storage(), table.logPath(), e);
            return List.of(); // Once repaired, that checkpoint may need any of them.
        }
        return List.copyOf(candidates.values());
    }

    /** With a short retention, the cut-off alone could fall inside a write that is still going on. */
    private boolean isAbandoned(StoredFile file) {
        return file.modificationTime() < cutOff && isDayOld(file);
    }

    /** The specification counts the day from the last midnight. */
    private boolean isDayOld(StoredFile file) {
        return file.modificationTime() < Math.floorDiv(table.clock().millis(), DAY) * DAY - DAY;
    }
}
