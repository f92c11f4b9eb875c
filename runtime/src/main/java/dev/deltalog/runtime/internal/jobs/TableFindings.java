package dev.deltalog.runtime.internal.jobs;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.LogProblem;
import dev.deltalog.runtime.LogProblemKind;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.internal.checkpoint.AddQuery;
import dev.deltalog.runtime.internal.io.SpillFile;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.jobs.verify.LogFindings;
import dev.deltalog.runtime.internal.jobs.verify.Verifier;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.protocol.FileActionList;
import dev.deltalog.runtime.internal.report.JobRun;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.txn.manifest.SymlinkManifests;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a verification found, in the log and among the files that the log names.
 *
 * @param checked the version whose files were looked for, if any was
 * @param files how many live files that version has
 * @param lost the files whose rows are lost. That can be all of a large table, so they may lie in a temporary file.
 * @param faults those of the other files
 * @param manifests the problems of the symlink manifests
 */
public record TableFindings(
        LogFindings log,
        Optional<TableState> checked,
        long files,
        FileActionList<AddFile> lost,
        List<FileFault> faults,
        List<LogProblem> manifests) {
    public static TableFindings of(TableContext table, boolean withData) {
        return JobRun.planning(table.reporter(), "VERIFY", run -> {
            LogFindings log = Verifier.verify(table, run.step("reading the log", Optional.empty()));
            Optional<TableState> checked = withData ? log.newestState() : Optional.empty();
            FileActionList<AddFile> lost = new FileActionList<>(AddFile.class, SpillFile.forActions(table.budget()));
            List<FileFault> faults = new ArrayList<>();
            long files = checked.map(state -> FileSearch.among(
                            () -> Cursors.stream(state.adds(new AddQuery(null, false))), table, run, fault -> {
                                if (fault.lostData()) {
                                    lost.add(fault.add());
                                } else {
                                    faults.add(fault);
                                }
                            }))
                    .orElse(0L);
            // The vector of a file that is gone no longer matters.
            Set<AddFile> faulty = faults.stream().map(FileFault::add).collect(Collectors.toCollection(HashSet::new));
            lost.forEach(faulty::remove);
            faults.removeIf(fault -> !faulty.contains(fault.add()));
            return new TableFindings(log, checked, files, lost, List.copyOf(faults), manifestProblems(log));
        });
    }

    private static List<LogProblem> manifestProblems(LogFindings log) {
        Optional<TableState> newest =
                log.newestMetadata().filter(SymlinkManifests::areOn).flatMap(unused -> log.newestState());
        if (newest.isEmpty()) {
            return List.of();
        }
        long version = newest.get().version();
        try {
            return SymlinkManifests.stale(newest.get()).stream()
                    .map(file -> LogProblem.of(
                            LogProblemKind.STALE_MANIFEST,
                            Optional.of(version),
                            file,
                            file + " does not match the live files of version " + version
                                    + ", so its readers get wrong rows"))
                    .toList();
        } catch (UnsupportedTableException e) {
            return List.of(LogProblem.of(
                    LogProblemKind.STALE_MANIFEST,
                    Optional.of(version),
                    SymlinkManifests.FOLDER,
                    SymlinkManifests.FOLDER + " cannot be kept up to date. " + e.getMessage()));
        }
    }

    /** The manifests that writing them again would mend. */
    public List<String> staleManifests() {
        return manifests.stream()
                .map(LogProblem::getFileName)
                .filter(name -> !name.equals(SymlinkManifests.FOLDER))
                .toList();
    }

    public Stream<LogProblem> problems() {
        return problemsWith(Stream.concat(lost.stream().map(FileFault::lost), faults.stream()));
    }

    public Stream<LogProblem> problemsBesidesLostFiles() {
        return problemsWith(faults.stream());
    }

    private Stream<LogProblem> problemsWith(Stream<FileFault> ofFiles) {
        return Stream.concat(
                Stream.concat(log.problems().stream(), manifests.stream()),
                ofFiles.sorted(Comparator.comparing(FileFault::message))
                        .map(fault -> LogProblem.of(
                                fault.kind(),
                                Optional.of(checked.orElseThrow().version()),
                                fault.file(),
                                fault.message())));
    }
}
