package dev.deltalog.runtime.internal.jobs.verify;

import static dev.deltalog.runtime.LogProblemKind.BROKEN_RULE;
import static dev.deltalog.runtime.LogProblemKind.CHECKPOINT_MISMATCH;
import static dev.deltalog.runtime.LogProblemKind.CHECKSUM_MISMATCH;
import static dev.deltalog.runtime.LogProblemKind.COMPACTION_MISMATCH;
import static dev.deltalog.runtime.LogProblemKind.GAP;
import static dev.deltalog.runtime.LogProblemKind.INCOMPLETE_CHECKPOINT;
import static dev.deltalog.runtime.LogProblemKind.MISSING_SIDECAR;
import static dev.deltalog.runtime.LogProblemKind.UNREADABLE_FILE;
import static dev.deltalog.runtime.LogProblemKind.WRONG_BOUNDS;

import dev.deltalog.model.VersionChecksum;
import dev.deltalog.model.internal.json.VersionChecksumJson;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.LogProblem;
import dev.deltalog.runtime.LogProblemKind;
import dev.deltalog.runtime.files.LogFile;
import dev.deltalog.runtime.internal.checkpoint.OpenCheckpoint;
import dev.deltalog.runtime.internal.checksum.ChecksumFiles;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.log.CommitFile;
import dev.deltalog.runtime.internal.log.JsonRecordFiles;
import dev.deltalog.runtime.internal.log.ListedCheckpoint;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.log.VersionRange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Checks a log from its oldest file to its newest. After damage, the replay restarts at the next valid checkpoint. */
public final class Verifier {

    private final LogContents contents;
    private final LogListing listing;
    private final List<LogProblem> problems = new ArrayList<>();
    private final Map<ListedCheckpoint, Integer> fileCounts = new HashMap<>();
    private final Set<Long> rebuildable = new HashSet<>();
    private final List<String> signsOfCutCommits = new ArrayList<>();
    private final SignsOfCutCommits signs;
    private final CheckpointFiles checkpointFiles;

    /** The files that the replay needs although they have a problem. Nothing can stand in for them. */
    private final Set<String> irreplaceable = new HashSet<>();

    /** The state at the version last visited, or null if that version cannot be rebuilt. */
    private @Nullable PlainState state;

    private Verifier(TableContext table, LogListing listing) {
        this.contents = new LogContents(table);
        this.listing = listing;
        this.checkpointFiles = new CheckpointFiles(table);
        this.signs = new SignsOfCutCommits(contents, listing);
    }

    public static LogFindings verify(TableContext table, LongConsumer progress) {
        // Read _last_checkpoint first. Otherwise it could name a checkpoint that was written after the listing.
        LastCheckpointCheck lastCheckpoint = LastCheckpointCheck.read(table);
        LogListing listing = LogListing.from(table, 0);
        if (listing.latestVersion() < 0 && listing.incompleteCheckpoints().isEmpty()) {
            throw VersionRange.noTable(table, listing);
        }
        Verifier verifier = new Verifier(table, listing);
        verifier.walk(progress);
        Optional.ofNullable(verifier.state).ifPresent(PlainState::close);
        listing.incompleteCheckpoints().forEach(verifier::reportIncomplete);
        listing.compactions().forEach(verifier::visitCompaction);
        lastCheckpoint.against(listing, verifier.fileCounts).ifPresent(verifier.problems::add);
        verifier.doubtBrokenCommits();
        verifier.problems.sort(
                Comparator.comparingLong(problem -> problem.getVersion().orElse(Long.MAX_VALUE)));
        return new LogFindings(
                table,
                listing,
                List.copyOf(verifier.problems),
                verifier.rebuildable,
                List.copyOf(verifier.signsOfCutCommits),
                verifier.irreplaceable,
                Optional.ofNullable(verifier.state).flatMap(PlainState::metadata));
    }

    private void walk(LongConsumer progress) {
        Map<Long, List<ListedCheckpoint>> checkpoints =
                listing.checkpoints().stream().collect(Collectors.groupingBy(ListedCheckpoint::version));
        NavigableSet<Long> versions = new TreeSet<>(listing.commits().keySet());
        versions.addAll(checkpoints.keySet());
        listing.checksums().forEach((version, file) -> {
            if (version <= listing.latestVersion()
                    || ChecksumFiles.read(contents.table(), file)
                            .filter(ChecksumFiles::mayPrecedeItsCommit)
                            .isEmpty()) {
                versions.add(version);
            }
        });
        for (long version : versions) {
            visitCommit(version);
            checkpoints.getOrDefault(version, List.of()).forEach(this::visitCheckpoint);
            StoredFile checksum = listing.checksums().get(version);
            if (checksum != null) {
                visitChecksum(version, checksum);
            }
            if (state != null) {
                rebuildable.add(version);
            }
            progress.accept(1);
        }
        reportGaps();
    }

    private void visitCommit(long version) {
        StoredFile commit = listing.commits().get(version);
        boolean continues = state != null && state.version() == version - 1;
        PlainState next = continues && state != null ? state : new PlainState(contents.table());
        state = null;
        if (commit == null) {
            return;
        }
        try {
            next.beginCommit(version);
            if (continues || version == 0) {
                ReplayedCommit.apply(contents, commit, next).forEach(breach -> reportBreach(version, commit, breach));
            } else {
                contents.forEachLine(commit, next::apply);
            }
        } catch (CorruptLogException e) {
            reportUnreadable(version, commit, e);
            return;
        }
        if (version == 0 && !next.hasProtocolAndMetadata()) {
            report(UNREADABLE_FILE, version, commit, "is the first commit, but lacks a protocol or a metaData action");
        }
        state = continues || version == 0 ? next : null;
    }

    private void visitCheckpoint(ListedCheckpoint checkpoint) {
        long version = checkpoint.version();
        StoredFile file = checkpoint.firstFile();
        try {
            OpenCheckpoint opened = contents.open(checkpoint);
            List<Path> missing = opened.sidecarPaths().stream()
                    .filter(path -> !contents.table().storage().exists(path))
                    .toList();
            missing.forEach(
                    path -> report(MISSING_SIDECAR, version, file, "needs the missing sidecar " + path.getName()));
            if (!missing.isEmpty()) {
                return;
            }
            PlainState stored = contents.nonFileState(opened, version);
            CheckpointFiles.Summary summary = state == null
                    ? checkpointFiles.readInto(stored, opened)
                    : checkpointFiles.summarize(opened, stored.definition());
            summary.faults().values().stream()
                    .flatMap(List::stream)
                    .forEach(fault -> report(WRONG_BOUNDS, version, file, "misdescribes its rows: " + fault));
            if (!stored.hasProtocolAndMetadata()) {
                report(UNREADABLE_FILE, version, file, "lacks a protocol or a metaData action");
                return;
            }
            if (state != null) {
                if (summary.adds().equals(state.print())
                        && Differences.apartFromFiles(stored, state).isEmpty()) {
                    fileCounts.put(checkpoint, state.files().size());
                    return;
                }
                // Only the files themselves can tell what differs.
                checkpointFiles.readInto(stored, opened);
            }
            fileCounts.put(checkpoint, stored.files().size());
            if (state == null) {
                state = stored;
                irreplaceable.add(file.name());
                Differences.summarize(
                                "lists under two deletion vectors",
                                "file",
                                stored.files().pathsLiveTwice())
                        .ifPresent(
                                breach -> reportBreach(version, file, breach + " [" + RowRules.PATH_LIVE_ONCE + "]"));
            } else if (reportDifferences(CHECKPOINT_MISMATCH, version, file, Differences.ofCheckpoint(stored, state))) {
                signs.about(file, opened, stored, state).ifPresent(sign -> doubt(file.name(), sign));
            }
            if (stored != state) {
                stored.close();
            }
        } catch (CorruptLogException e) {
            reportUnreadable(version, file, e);
        }
    }

    private void visitChecksum(long version, StoredFile file) {
        try {
            VersionChecksum checksum = JsonRecordFiles.read(
                            contents.table().storage(), file.path(), VersionChecksumJson.CODEC)
                    .orElseThrow(() -> new CorruptLogException(file + " is missing"));
            if (state != null) {
                reportDifferences(CHECKSUM_MISMATCH, version, file, Differences.ofChecksum(checksum, state));
            } else if (version > listing.latestVersion()) {
                reportGap(version, version, "although " + file.name() + " shows that it was made");
            }
        } catch (CorruptLogException e) {
            reportUnreadable(version, file, e);
        }
    }

    private void visitCompaction(CommitFile compaction) {
        try {
            List<String> differences = CompactionCheck.differences(compaction, listing, contents);
            if (reportDifferences(COMPACTION_MISMATCH, compaction.lastVersion(), compaction.file(), differences)) {
                doubt(compaction.file().name(), "readers follow it");
            }
        } catch (CorruptLogException e) {
            reportUnreadable(compaction.lastVersion(), compaction.file(), e);
        }
    }

    // Clean-up removes the oldest commits. That is not a gap if a valid checkpoint replaces them.
    private void reportGaps() {
        long oldest = listing.commits().isEmpty()
                ? listing.latestVersion() + 1
                : listing.commits().firstKey();
        if (oldest > 0 && fileCounts.keySet().stream().noneMatch(checkpoint -> checkpoint.version() >= oldest - 1)) {
            reportGap(0, oldest - 1, "with no valid checkpoint to start from");
        }
        long expected = oldest;
        for (long version : listing.commits().keySet()) {
            if (version > expected) {
                reportGap(expected, version - 1, "although later ones exist");
            }
            expected = version + 1;
        }
        if (expected - 1 < listing.latestVersion()) {
            reportGap(expected, listing.latestVersion(), "although the log reaches version " + listing.latestVersion());
        }
    }

    private void reportGap(long first, long last, String context) {
        String commits = first == last ? "commit " + first + " is" : "commits " + first + " to " + last + " are";
        problems.add(LogProblem.of(
                GAP, Optional.of(first), new LogFile.Commit(first).name(), commits + " missing, " + context));
    }

    private void reportIncomplete(ListedCheckpoint checkpoint) {
        report(
                INCOMPLETE_CHECKPOINT,
                checkpoint.version(),
                checkpoint.firstFile(),
                "belongs to a checkpoint that has " + checkpoint.files().size() + " of its "
                        + checkpoint.expectedFileCount() + " parts");
    }

    private void reportBreach(long version, StoredFile file, String breach) {
        irreplaceable.add(file.name());
        report(BROKEN_RULE, version, file, "breaks a commit rule: " + breach);
    }

    /** A file that disagrees with such a commit may be the only record of what its writer meant. */
    private void doubtBrokenCommits() {
        problems.stream()
                .filter(problem -> problem.getKind() == BROKEN_RULE)
                .findFirst()
                .ifPresent(breach -> problems.stream()
                        .filter(problem ->
                                problem.getKind() == CHECKPOINT_MISMATCH || problem.getKind() == CHECKSUM_MISMATCH)
                        .filter(problem -> problem.getVersion().orElseThrow()
                                >= breach.getVersion().orElseThrow())
                        .findFirst()
                        .ifPresent(mismatch ->
                                doubt(mismatch.getFileName(), breach.getFileName() + " breaks a commit rule")));
    }

    private void doubt(String fileName, String sign) {
        signsOfCutCommits.add(fileName + " disagrees with the commits and may be right, since " + sign
                + ". If a commit is damaged, restore it. If not, delete that file.");
    }

    /** Returns whether there are any. */
    private boolean reportDifferences(LogProblemKind kind, long version, StoredFile file, List<String> differences) {
        if (!differences.isEmpty()) {
            report(kind, version, file, "disagrees with the commits: " + String.join("; ", differences));
        }
        return !differences.isEmpty();
    }

    private void reportUnreadable(long version, StoredFile file, CorruptLogException cause) {
        problems.add(LogProblem.of(UNREADABLE_FILE, Optional.of(version), file.name(), contents.describe(cause)));
    }

    private void report(LogProblemKind kind, long version, StoredFile file, String what) {
        problems.add(LogProblem.of(kind, Optional.of(version), file.name(), file.name() + " " + what));
    }
}
