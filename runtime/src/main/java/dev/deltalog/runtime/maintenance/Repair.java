package dev.deltalog.runtime.maintenance;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Secrets;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.ConcurrentCommitException;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.LogProblem;
import dev.deltalog.runtime.LogVerification;
import dev.deltalog.runtime.MaintenanceKind;
import dev.deltalog.runtime.StorageException;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.protocol.Protocols;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.txn.manifest.SymlinkManifests;
import dev.deltalog.runtime.internal.upkeep.SafetyGate;
import dev.deltalog.runtime.internal.upkeep.WriteAccess;
import dev.deltalog.runtime.jobs.internal.FileFault;
import dev.deltalog.runtime.jobs.internal.FileSearch;
import dev.deltalog.runtime.jobs.internal.Insides;
import dev.deltalog.runtime.jobs.internal.JobRun;
import dev.deltalog.runtime.jobs.internal.TableFindings;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A plan to make a damaged table readable again. It removes from the log the data files that are gone, and mends checksums,
 * checkpoints, {@code _last_checkpoint} and symlink manifests. It changes no commit and drops no deletion vector, so deleted rows stay deleted.
 * Making the plan changes nothing.
 */
public final class Repair {
    private static final String OPERATION = "FSCK";

    private final DeltaLog log;
    private final TableFindings findings;
    private final List<AddFile> missing;
    private final Optional<LogMending> mending;
    private final List<LogProblem> mended;
    private final List<LogProblem> unresolved;
    private final List<String> reasonsForForce;
    private final boolean isForced;
    private boolean spent;

    private Repair(DeltaLog log, boolean isForced, JobRun run) {
        this.isForced = isForced;
        LogVerification verification = LogVerification.includingData(log);
        this.log = log;
        this.findings = Insides.of(verification);
        findings.checked().ifPresent(Repair::checkAccess);
        this.missing = findings.faults().stream()
                .filter(FileFault::lostData)
                .map(FileFault::add)
                .toList();
        this.mending = findings.checked().map(state -> new LogMending(findings.log(), state));
        Set<String> mendedFiles = new HashSet<>(findings.staleManifests());
        mending.ifPresent(files -> mendedFiles.addAll(files.fileNames()));
        Set<String> removedFiles = missing.stream().map(AddFile::getPath).collect(Collectors.toSet());
        Map<Boolean, List<LogProblem>> byOutcome = verification.getProblems().stream()
                .filter(problem -> !removedFiles.contains(problem.getFileName()))
                .collect(Collectors.partitioningBy(problem -> mendedFiles.contains(problem.getFileName())));
        this.mended = List.copyOf(byOutcome.getOrDefault(true, List.of()));
        this.unresolved = List.copyOf(byOutcome.getOrDefault(false, List.of()));
        this.reasonsForForce = Stream.concat(
                        mending.stream().flatMap(LogMending::reasonsForForce),
                        findings
                                .checked()
                                .flatMap(state -> AbsentStorage.sign(state.table(), missing, findings.files()))
                                .stream())
                .toList();
        missing.forEach(file -> run.count(1, file.getSize()));
    }

    /**
     * Verifies the table as {@link LogVerification#includingData} does, and plans what can be done about each problem.
     *
     * @throws StorageException if the store fails. Only "not found" counts as a missing file.
     * @throws UnsupportedTableException if the table has an unknown feature, or a catalog that does not allow this
     */
    public static Repair plan(DeltaLog log) {
        return JobRun.planning(Insides.of(log), OPERATION, run -> new Repair(log, false, run));
    }

    /** Like {@link #plan}, but the plan can be applied in spite of its {@linkplain #getReasonsForForce reasons for force}. */
    public static Repair planForced(DeltaLog log) {
        return JobRun.planning(Insides.of(log), OPERATION, run -> new Repair(log, true, run));
    }

    /**
     * Why applying may give up data that can still be saved, in sentences: storage may only be out of reach, or a commit may be
     * at fault and not its checksum. If there are any, only a {@linkplain #planForced forced plan} can be applied.
     */
    public List<String> getReasonsForForce() {
        return reasonsForForce;
    }

    /** The live files that are gone from storage. Removing them gives up their rows. */
    public FileSummary getMissingFiles() {
        FileTally tally = new FileTally();
        missing.forEach(file -> tally.add(file.getPath(), file.getSize()));
        return tally.summary();
    }

    /** The problems in the log that applying mends. */
    public List<LogProblem> getMendableProblems() {
        return mended;
    }

    /** The problems that remain, such as a lost commit or a missing deletion vector. Those files need a backup. */
    public List<LogProblem> getUnresolvedProblems() {
        return unresolved;
    }

    /** What to know before applying, in sentences. If the plan can do nothing at all, they say why. */
    public List<String> getWarnings() {
        if (findings.checked().isEmpty()) {
            return findings.log().doubts().isEmpty()
                    ? List.of("Nothing can be repaired until the commits of the newest version are restored.")
                    : findings.log().doubts();
        }
        if (missing.isEmpty()) {
            return reasonsForForce;
        }
        Metadata metadata = findings.checked().get().metadata();
        return Stream.concat(
                        reasonsForForce.stream(),
                        Stream.of(
                                new TableDefinition(findings.checked().get().protocol(), metadata)
                                                .isTrue(TableProperty.APPEND_ONLY)
                                        ? "The table is append-only, so the missing files cannot be removed until "
                                                + TableProperty.APPEND_ONLY + " is false."
                                        : "Removing the missing files gives up their rows. Streams stop at that commit, and the change data feed cannot read it."))
                .toList();
    }

    /**
     * Mends the log, and then removes in one commit the files that are still missing. A plan is applied once. A run that fails
     * halfway leaves the table no worse, and a new plan finishes the work.
     *
     * @return empty if no file had to be removed
     * @throws DeltaLogException if the plan {@linkplain #getReasonsForForce needs force}. Nothing is changed.
     * @throws UnsupportedOperationException if files would be removed from an append-only table
     * @throws ConcurrentCommitException if a commit since the plan was made conflicts with the removal
     */
    public synchronized Optional<CommitResult> apply() {
        if (spent) {
            throw new IllegalStateException("apply() was already called. Make a new plan");
        }
        if (!isForced && !reasonsForForce.isEmpty()) {
            throw new DeltaLogException("Nothing was repaired in " + log.getTableRoot() + ". "
                    + String.join(" ", reasonsForForce) + " To repair it anyway, use --force or Repair.planForced");
        }
        spent = true;
        return findings.checked()
                .flatMap(state -> JobRun.applying(state.table(), OPERATION, run -> {
                    WriteAccess.checkSameTable(state, LogListing.from(state.table(), state.version()));
                    checkAccess(state);
                    mending.orElseThrow().acceptLostCommits();
                    SafetyGate.pass(state);
                    mending.orElseThrow().apply(run);
                    if (!findings.staleManifests().isEmpty()) {
                        run.step("writing symlink manifests", Optional.empty());
                        SymlinkManifests.mendAll(state);
                    }
                    return removeMissing(state, run);
                }));
    }

    private Optional<CommitResult> removeMissing(TableState state, JobRun run) {
        List<AddFile> gone = new ArrayList<>();
        FileSearch.among(missing::stream, state.table(), run, fault -> {
            if (fault.lostData()) {
                gone.add(fault.add());
            }
        });
        if (gone.isEmpty()) {
            return Optional.empty();
        }
        run.step("committing", Optional.empty());
        long bytes = gone.stream().mapToLong(AddFile::getSize).sum();
        // Removing a file writes no row, so no duty on rows can be broken.
        Transaction removal = log.snapshotAt(state.version())
                .newTransaction()
                .rowDutiesMet(Protocols.featureNames(state.protocol()).toArray(String[]::new))
                .vouchForFiles()
                .metric("numRemovedFiles", gone.size())
                .metric("numRemovedBytes", bytes);
        gone.forEach(file -> removal.remove(file.remove(state.table().clock().millis())));
        CommitResult result = removal.commit(OPERATION);
        run.count(gone.size(), bytes);
        return Optional.of(result);
    }

    private static void checkAccess(TableState state) {
        WriteAccess.checkWritable(state);
        WriteAccess.require(state, MaintenanceKind.REPAIR);
    }

    @Override
    public String toString() {
        return Secrets.hidePasswords("repair of " + log.getTableRoot());
    }
}
