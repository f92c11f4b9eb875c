package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.runtime.LogProblemKind;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.internal.checkpoint.LastCheckpointWriter;
import dev.deltalog.runtime.internal.checkpoint.WrittenCheckpoint;
import dev.deltalog.runtime.internal.checksum.ChecksumFiles;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.jobs.verify.LogFindings;
import dev.deltalog.runtime.internal.log.ListedCheckpoint;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.report.JobRun;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.upkeep.Checkpointer;
import dev.deltalog.runtime.internal.upkeep.FreshChecksum;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Replaces the damaged checkpoints, checksums and {@code _last_checkpoint} that the rest of the log can stand in for. */
final class LogMending {
    private final TableContext table;
    private final LogFindings findings;
    private final Set<String> damaged;
    private final NavigableMap<Long, List<ListedCheckpoint>> checkpoints;
    private final Map<Long, StoredFile> checksums;
    private final boolean badHint;

    LogMending(LogFindings findings, TableState newest) {
        this.table = findings.table();
        this.findings = findings;
        this.damaged = findings.damagedFiles();
        TableProperty protection = TableProperty.CHECKPOINT_PROTECTION_VERSION;
        long protectedBefore = protection.number(newest.metadata()).orElse(0L);
        LogListing listing = findings.listing();
        this.checkpoints = Stream.concat(listing.checkpoints().stream(), listing.incompleteCheckpoints().stream())
                .filter(checkpoint -> damaged.contains(checkpoint.firstFile().name())
                        && findings.rebuildable().contains(checkpoint.version())
                        && checkpoint.version() >= protectedBefore)
                .collect(Collectors.groupingBy(ListedCheckpoint::version, TreeMap::new, Collectors.toList()));
        this.checksums = new TreeMap<>(listing.checksums());
        checksums.values().removeIf(file -> !damaged.contains(file.name()));
        this.badHint = findings.problems().stream().anyMatch(problem -> problem.getKind() == LogProblemKind.BAD_HINT);
    }

    /** The files whose problems it mends. */
    Set<String> fileNames() {
        Set<String> names = new HashSet<>();
        checkpoints
                .values()
                .forEach(some -> some.forEach(
                        checkpoint -> names.add(checkpoint.firstFile().name())));
        checksums.values().forEach(file -> names.add(file.name()));
        if (badHint) {
            names.add(FileNames.lastCheckpointFile(table.logPath()).getName());
        }
        return names;
    }

    /** Why the files that it replaces may be the only evidence of a loss, in sentences. */
    Stream<String> reasonsForForce() {
        return Stream.concat(
                checksumThatMayBeRight().stream(),
                hintBeyondLog()
                        .map(
                                version -> "_last_checkpoint names version " + version
                                        + ", which is beyond the end of the log, so commits may be lost. Restore them if you can.")
                        .stream());
    }

    /** Deletes a {@code _last_checkpoint} that is beyond the confirmed end of the log, at which the gate would stop. */
    void acceptLostCommits() {
        hintBeyondLog()
                .filter(version -> version > LogListing.confirmedFrom(table, 0).latestVersion())
                .ifPresent(version -> table.storage().delete(FileNames.lastCheckpointFile(table.logPath())));
    }

    private Optional<Long> hintBeyondLog() {
        return findings.problems().stream()
                .filter(problem -> problem.getKind() == LogProblemKind.BAD_HINT)
                .flatMap(problem -> problem.getVersion().stream())
                .filter(version -> version > findings.listing().latestVersion())
                .findFirst();
    }

    /** A commit that is cut at the end of a line looks just like a wrong checksum, and the checksum is the only evidence. */
    private Optional<String> checksumThatMayBeRight() {
        return findings.problems().stream()
                .filter(problem -> problem.getKind() == LogProblemKind.CHECKSUM_MISMATCH)
                .map(problem -> problem.getVersion().orElseThrow())
                .flatMap(version -> findings.listing().checksumsOf(version, version).stream())
                .filter(listed -> ChecksumFiles.readUnlessMalformed(table, listed.version())
                        .filter(checksum -> ChecksumFiles.isEvidence(table, listed, checksum))
                        .isPresent())
                .findFirst()
                .map(
                        listed -> listed.file().name() + " may be right, and a commit up to version " + listed.version()
                                + " may have lost lines. Restore that commit if you can: once the checksum is replaced, a vacuum deletes the files that it lost.");
    }

    /** Passes over a file that has been replaced or cleaned up since it was verified. */
    void apply(JobRun run) {
        LongConsumer progress = run.step("mending the log", Optional.of((long) checkpoints.size() + checksums.size()));
        checkpoints.forEach((version, wrong) -> {
            if (wrong.stream().allMatch(checkpoint -> isUnchanged(checkpoint.firstFile()))) {
                Checkpointer.replace(findings.stateAt(version), findings.soundFiles(), wrong);
            }
            wrong.forEach(checkpoint -> damaged.remove(checkpoint.firstFile().name()));
            progress.accept(1);
        });
        checksums.forEach((version, file) -> {
            if (isUnchanged(file)) {
                recount(version, file);
            }
            progress.accept(1);
        });
        if (badHint || !checkpoints.isEmpty()) {
            pointToNewestCheckpoint();
        }
    }

    /** A version needs no checksum, so one that cannot be counted again is only deleted. */
    private void recount(long version, StoredFile checksum) {
        table.storage().delete(checksum.path());
        if (findings.rebuildable().contains(version)) {
            FreshChecksum.countAndWrite(findings.stateAt(version));
        }
    }

    private void pointToNewestCheckpoint() {
        for (ListedCheckpoint checkpoint :
                LogListing.from(table, 0).without(damaged).checkpoints()) {
            Optional<WrittenCheckpoint> valid = WrittenCheckpoint.inspect(table, checkpoint);
            if (valid.isPresent()) {
                LastCheckpointWriter.write(table, valid.get());
                return;
            }
        }
        table.storage().delete(FileNames.lastCheckpointFile(table.logPath()));
    }

    private boolean isUnchanged(StoredFile file) {
        return table.storage()
                .stat(file.path())
                .filter(now -> now.isUnchangedSince(file))
                .isPresent();
    }
}
