package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Secrets;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.LogProblem;
import dev.deltalog.runtime.LogProblemKind;
import dev.deltalog.runtime.MaintenanceKind;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.VersionNotFoundException;
import dev.deltalog.runtime.internal.jobs.FileSearch;
import dev.deltalog.runtime.internal.jobs.TableFindings;
import dev.deltalog.runtime.internal.jobs.verify.LogVerificationImpl;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.protocol.FileActionList;
import dev.deltalog.runtime.internal.protocol.Protocols;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.report.JobRun;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.table.DeltaLogImpl;
import dev.deltalog.runtime.internal.txn.manifest.SymlinkManifests;
import dev.deltalog.runtime.internal.upkeep.PlannedJob;
import dev.deltalog.runtime.internal.upkeep.SafetyGate;
import dev.deltalog.runtime.internal.upkeep.WriteAccess;
import dev.deltalog.runtime.maintenance.FileSummary;
import dev.deltalog.runtime.maintenance.Repair;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes and applies the plan of {@link Repair}. */
public final class RepairImpl extends Repair {
    private static final String OPERATION = "FSCK";

    private final PlannedJob job;
    private final DeltaLog log;

    private final TableFindings findings;

    private final FileActionList<AddFile> missing;

    private final Optional<LogMending> mending;

    private final List<LogProblem> mended;

    private final List<LogProblem> unresolved;

    private final List<String> reasonsForForce;

    private final Optional<String> wayOut;
    private final boolean isForced;

    private RepairImpl(DeltaLog log, boolean isForced, JobRun run) {
        this.isForced = isForced;

        this.log = log;
        this.findings = LogVerificationImpl.includingData(log).findings();
        findings.checked().ifPresent(WriteAccess::checkWritable);
        TableContext table = DeltaLogImpl.tableOf(log);
        this.job = findings.checked()
                .map(state -> new PlannedJob(table, OPERATION, state, MaintenanceKind.REPAIR))
                .orElseGet(() -> new PlannedJob(table, OPERATION));
        this.missing = findings.lost();
        this.mending = findings.checked().map(state -> new LogMending(findings.log(), state));
        Set<String> mendedFiles = new HashSet<>(findings.staleManifests());
        mending.ifPresent(files -> mendedFiles.addAll(files.fileNames()));

        Map<Boolean, List<LogProblem>> byOutcome = findings.problemsBesidesLostFiles()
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
        this.wayOut = findings.checked().isPresent()
                ? Optional.empty()
                : lastReadableVersion()
                        .map(
                                version -> Secrets.hidePasswords(
                                        "Without a backup, 'deltalog clone " + log.getTableRoot() + "@v" + version
                                                + " NEW_TABLE --deep' makes a new table of the last version that can be read. It lacks the changes of later commits."));
        missing.forEach(file -> run.count(1, file.getSize()));
    }

    private Optional<Long> lastReadableVersion() {
        return unresolved.stream()
                .filter(problem ->
                        problem.getKind() == LogProblemKind.GAP || problem.getKind() == LogProblemKind.UNREADABLE_FILE)
                .flatMap(problem -> problem.getVersion().stream())
                .filter(version -> version > 0)
                .map(version -> version - 1)
                .distinct()
                .sorted(Comparator.reverseOrder())
                .filter(this::canRead)
                .findFirst();
    }

    private boolean canRead(long version) {
        try (Stream<AddFile> files = log.snapshotAt(version).scan().files()) {
            files.forEach(file -> {});
            return true;
        } catch (CorruptLogException | VersionNotFoundException e) {
            return false;
        }
    }

    public static Repair plan(DeltaLog log) {
        return JobRun.planning(DeltaLogImpl.tableOf(log).reporter(), OPERATION, run -> new RepairImpl(log, false, run));
    }

    public static Repair planForced(DeltaLog log) {
        return JobRun.planning(DeltaLogImpl.tableOf(log).reporter(), OPERATION, run -> new RepairImpl(log, true, run));
    }

    @Override
    public List<String> getReasonsForForce() {
        return reasonsForForce;
    }

    @Override
    public FileSummary getMissingFiles() {
        FileTally tally = new FileTally();
        missing.forEach(file -> tally.add(file.getPath(), file.getSize()));
        return tally.summary();
    }

    @Override
    public List<LogProblem> getMendableProblems() {
        return mended;
    }

    @Override
    public List<LogProblem> getUnresolvedProblems() {
        return unresolved;
    }

    @Override
    public List<String> getWarnings() {
        if (findings.checked().isEmpty()) {
            return findings.log().signsOfCutCommits().isEmpty()
                    ? List.of("Nothing can be repaired until the commits of the newest version are restored."
                            + wayOut.map(way -> " " + way).orElse(""))
                    : findings.log().signsOfCutCommits();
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

    @Override
    public void dryRun() {
        checkForce();
        // A forced repair mends what the gate would refuse before it passes it.
        if (reasonsForForce.isEmpty()) {
            findings.checked().ifPresent(SafetyGate::pass);
        }
    }

    private void checkForce() {
        if (!isForced && !reasonsForForce.isEmpty()) {
            throw new DeltaLogException("Nothing was repaired in " + log.getTableRoot() + ". "
                    + String.join(" ", reasonsForForce) + " To repair it anyway, use --force or Repair.planForced");
        }
    }

    @Override
    public Optional<CommitResult> apply() {
        checkForce();
        return job.applyOnce(run -> findings.checked().flatMap(state -> {
            WriteAccess.checkSameTable(state, LogListing.from(state.table(), state.version()));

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

    @Override
    public String toString() {
        return Secrets.hidePasswords("repair of " + log.getTableRoot());
    }
}
