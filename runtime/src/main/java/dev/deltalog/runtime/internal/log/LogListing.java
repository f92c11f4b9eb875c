package dev.deltalog.runtime.internal.log;

import dev.deltalog.model.LastCheckpoint;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.files.LogFile;
import dev.deltalog.runtime.internal.io.IoFailures;
import dev.deltalog.runtime.internal.io.StoredFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.LongStream;

/**
 * The log's files for a range of versions, grouped by kind. It includes the commits that a catalog has ratified, and does
 * not change once it is built.
 */
public final class LogListing {
    private static final int VERSION_DIGITS = 20;

    private final long firstVersion;
    private final boolean reachesEnd;
    private final List<StoredFile> files;
    private final CatalogCommits ratified;
    private final NavigableMap<Long, StoredFile> commits = new TreeMap<>();
    private final NavigableMap<Long, StoredFile> checksums = new TreeMap<>();
    private final List<CommitFile> compactions = new ArrayList<>();
    private final List<ListedCheckpoint> checkpoints = new ArrayList<>();
    private final List<ListedCheckpoint> incompleteCheckpoints = new ArrayList<>();
    private final long ratifiedVersion;

    private LogListing(
            long firstVersion, long lastVersion, boolean reachesEnd, List<StoredFile> files, CatalogCommits ratified) {
        this.firstVersion = firstVersion;
        this.reachesEnd = reachesEnd;
        this.files = files;
        this.ratified = ratified;
        this.ratifiedVersion = Math.min(lastVersion, ratified.latestVersion().orElse(-1L));
        Map<String, List<StoredFile>> checkpointFiles = new LinkedHashMap<>();
        for (StoredFile file : files) {
            if (FileNames.parseName(file.name()) instanceof LogFile.Versioned kind
                    && kind.getVersion() >= firstVersion
                    && kind.getVersion() <= lastVersion
                    && isCanonical(kind, file)) {
                add(kind, file, checkpointFiles);
            }
        }
        for (List<StoredFile> parts : checkpointFiles.values()) {
            ListedCheckpoint checkpoint = new ListedCheckpoint(
                    (LogFile.Checkpoint) FileNames.parseName(parts.get(0).name()), List.copyOf(parts));
            (checkpoint.isComplete() ? checkpoints : incompleteCheckpoints).add(checkpoint);
        }
        checkpoints.sort((one, other) -> Long.compare(other.version(), one.version()));
        addRatified(lastVersion);
    }

    /** Lists the log to its end. A log directory that does not exist is an empty one. */
    public static LogListing from(TableContext table, long firstVersion) {
        return between(table, firstVersion, Long.MAX_VALUE);
    }

    /** Lists an inclusive range of versions, as if the log ended there. */
    public static LogListing between(TableContext table, long firstVersion, long lastVersion) {
        return list(table, firstVersion, lastVersion, false);
    }

    /** Lists the log afresh to its end, and asks for the next commit by name even if the listing looks whole. */
    public static LogListing confirmedFrom(TableContext table, long firstVersion) {
        table.storage().store().forgetNames();
        return list(table, firstVersion, Long.MAX_VALUE, true);
    }

    private static LogListing list(TableContext table, long first, long last, boolean alwaysConfirms) {
        // Ask the catalog before listing, because it may forget a commit as soon as that commit is published.
        CatalogCommits ratified = CatalogCommits.of(table);
        long limit = Math.min(last, ratified.latestVersion().orElse(Long.MAX_VALUE));
        boolean toEnd = last == Long.MAX_VALUE;
        ListedNames names = ListedNames.of(table, first, last);
        LogListing listing = new LogListing(first, limit, toEnd, names.files(), ratified);
        long known = listing.latestCommit();
        if ((alwaysConfirms || !names.passedEnd() || known < 0) && known < limit) {
            known = Math.min(limit, listing.lastCommitByName(table).orElse(known));
        }
        if (known == listing.latestCommit() && !listing.hasHole()) {
            return listing;
        }
        // A listing that runs during a commit can miss one new file and yet see a newer one. A second listing is sure
        // to see every file up to that newer one.
        table.storage().store().forgetNames();
        long highest = Math.max(known, listing.highestVersionNamed());
        LogListing again = new LogListing(
                first, highest, toEnd, ListedNames.of(table, first, highest).files(), ratified);
        if (again.latestCommit() < known && CommitsByName.last(table, known).isPresent()) {
            throw IoFailures.cannot(
                    "list " + table.logPath(),
                    new IOException("the listing ends before commit " + known + ", which exists"));
        }
        return again;
    }

    /** The newest commit beyond this listing, if asking by name finds one. */
    private OptionalLong lastCommitByName(TableContext table) {
        long latest = latestVersion();
        OptionalLong found =
                CommitsByName.last(table, Math.max(firstVersion, latest > latestCommit() ? latest : latest + 1));
        // Clean-up may have deleted the first version, and then only the hint says where the commits start.
        return found.isPresent() || latest >= 0
                ? found
                : CommitsByName.last(
                        table,
                        JsonRecordFiles.lastCheckpoint(table)
                                .map(LastCheckpoint::getVersion)
                                .filter(hint -> hint > firstVersion)
                                .orElse(-1L));
    }

    /** Lists the start of the log, up to the first commit whose file is newer than the time. It asks no catalog. */
    public static LogListing writtenBy(TableContext table, long millis) {
        List<StoredFile> files = table.storage()
                .list(
                        table.logPath(),
                        FileNames.listingPrefix(0),
                        file -> file.modificationTime() <= millis
                                || !(FileNames.parseName(file.name()) instanceof LogFile.Commit));
        return new LogListing(0, Long.MAX_VALUE, false, files, CatalogCommits.none());
    }

    /** The part of this listing that ends at the version. */
    public LogListing upTo(long lastVersion) {
        return new LogListing(firstVersion, Math.min(lastVersion, highestVersionNamed()), false, files, ratified);
    }

    /** This listing as if the files of these names were not there. */
    public LogListing without(Set<String> names) {
        List<StoredFile> rest =
                files.stream().filter(file -> !names.contains(file.name())).toList();
        return new LogListing(firstVersion, highestVersionNamed(), reachesEnd, rest, ratified);
    }

    /** Whether the log had nothing newer. */
    public boolean reachesEnd() {
        return reachesEnd;
    }

    public boolean isWhole() {
        return firstVersion == 0 && reachesEnd;
    }

    /** The version at which the listing began. */
    public long firstVersion() {
        return firstVersion;
    }

    /** The commits by version. One that a catalog ratified may be in the staging directory. */
    public NavigableMap<Long, StoredFile> commits() {
        return commits;
    }

    /** The commits of an inclusive range, oldest first. */
    public List<CommitFile> commitFiles(long first, long last) {
        List<CommitFile> files = new ArrayList<>();
        for (Map.Entry<Long, StoredFile> commit :
                commits.subMap(first, true, last, true).entrySet()) {
            files.add(new CommitFile(commit.getKey(), commit.getKey(), commit.getValue()));
        }
        return files;
    }

    /** The first version of an inclusive range that has no commit. */
    public OptionalLong firstMissingCommit(long first, long last) {
        return LongStream.rangeClosed(first, last)
                .filter(version -> !commits.containsKey(version))
                .findFirst();
    }

    public NavigableMap<Long, StoredFile> checksums() {
        return checksums;
    }

    /** The checksums of an inclusive range, oldest first. */
    public List<ListedChecksum> checksumsOf(long first, long last) {
        List<ListedChecksum> listed = new ArrayList<>();
        for (Map.Entry<Long, StoredFile> checksum :
                checksums.subMap(first, true, last, true).entrySet()) {
            listed.add(new ListedChecksum(checksum.getKey(), checksum.getValue(), commits.get(checksum.getKey())));
        }
        return listed;
    }

    public List<CommitFile> compactions() {
        return compactions;
    }

    /** The checkpoints that have all their parts, newest first. */
    public List<ListedCheckpoint> checkpoints() {
        return checkpoints;
    }

    public List<ListedCheckpoint> incompleteCheckpoints() {
        return incompleteCheckpoints;
    }

    /** The newest version that has a commit file or that the catalog has ratified, or -1 if there is none. */
    public long latestCommit() {
        return Math.max(ratifiedVersion, commits.isEmpty() ? -1 : commits.lastKey());
    }

    /** The newest version that has a commit or a complete checkpoint, or -1 if there is none. */
    public long latestVersion() {
        return Math.max(
                latestCommit(), checkpoints.isEmpty() ? -1 : checkpoints.get(0).version());
    }

    private long highestVersionNamed() {
        return Math.max(latestVersion(), checksums.isEmpty() ? -1 : checksums.lastKey());
    }

    private boolean hasHole() {
        long highest = highestVersionNamed();
        if (commits.isEmpty()) {
            return highest >= 0;
        }
        long oldest = commits.firstKey();
        boolean hasBase = oldest == firstVersion
                || (!checkpoints.isEmpty() && checkpoints.get(0).version() >= oldest - 1);
        return !hasBase || highest - oldest + 1 != commits.size();
    }

    // A name such as "7.json" is ignored. No writer produces it, and it would not sort in version order.
    private static boolean isCanonical(LogFile.Versioned kind, StoredFile file) {
        if (kind instanceof LogFile.Commit || kind instanceof LogFile.Checksum) {
            return file.name().indexOf('.') == VERSION_DIGITS;
        }
        return kind.name().equals(file.name());
    }

    private void add(LogFile.Versioned kind, StoredFile file, Map<String, List<StoredFile>> checkpointFiles) {
        if (kind instanceof LogFile.Commit) {
            commits.put(kind.getVersion(), file);
        } else if (kind instanceof LogFile.Checksum) {
            checksums.put(kind.getVersion(), file);
        } else if (kind instanceof LogFile.Compaction compaction) {
            compactions.add(new CommitFile(compaction.getStartVersion(), compaction.getVersion(), file));
        } else if (kind instanceof LogFile.Checkpoint) {
            String group = kind instanceof LogFile.MultiPartCheckpoint part
                    ? part.getVersion() + "/" + part.getPartCount()
                    : file.name();
            checkpointFiles.computeIfAbsent(group, unused -> new ArrayList<>()).add(file);
        }
    }

    private void addRatified(long lastVersion) {
        if (firstVersion <= lastVersion) {
            commits.putAll(ratified.files().subMap(firstVersion, true, lastVersion, true));
        }
    }
}
