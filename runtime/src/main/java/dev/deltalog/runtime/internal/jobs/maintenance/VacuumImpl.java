package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.Secrets;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.internal.io.TreeEntry;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.report.JobRun;
import dev.deltalog.runtime.internal.table.DeltaLogImpl;
import dev.deltalog.runtime.internal.upkeep.PlannedJob;
import dev.deltalog.runtime.maintenance.FileSummary;
import dev.deltalog.runtime.maintenance.Vacuum;
import dev.deltalog.runtime.maintenance.VacuumOptions;
import dev.deltalog.runtime.maintenance.VacuumResult;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** Makes and applies the plan of {@link Vacuum}. */
public final class VacuumImpl extends Vacuum {
    private static final String OPERATION = "VACUUM";

    private final PlannedJob job;
    private final DeltaLog log;

    private final VacuumOptions options;

    private final RetentionWindow window;

    private final MarkedClones clones;

    private final Garbage garbage;

    private VacuumImpl(DeltaLog log, VacuumOptions options, List<TableContext> unmarkedClones, JobRun run) {
        this.job = new PlannedJob(DeltaLogImpl.tableOf(log), OPERATION);
        this.log = log;
        this.options = options;
        // A checksum that disagrees with the log may mean that a commit has lost some of its adds.
        this.window = RetentionWindow.of(
                DeltaLogImpl.tableOf(log).withStrictChecksums(), options.withForce(true), Long.MAX_VALUE);
        NeededFiles needed = NeededFiles.of(window, options, run.step("reading the log", Optional.empty()));
        this.clones = MarkedClones.spare(window, needed);
        unmarkedClones.forEach(clone -> needed.keepRetained(RetentionWindow.ofClone(clone)));
        GarbageSearch search = new GarbageSearch(window, needed, run.step("looking for files", Optional.empty()));
        this.garbage = options.isLite() ? search.lookUp(VacuumMark.filesSince(window)) : search.listAll();
        run.count(getFiles().getCount(), getFiles().getSizeInBytes());
    }

    public static Vacuum plan(DeltaLog log, VacuumOptions options) {
        return plan(log, options, List.of());
    }

    /** Also spares the files of clones that are yet to be marked. */
    static VacuumImpl plan(DeltaLog log, VacuumOptions options, List<TableContext> unmarkedClones) {
        return JobRun.planning(
                DeltaLogImpl.tableOf(log).reporter(),
                OPERATION,
                run -> new VacuumImpl(log, options, unmarkedClones, run));
    }

    @Override
    public long getVersion() {
        return window.state().version();
    }

    @Override
    public Duration getRetention() {
        return window.retention();
    }

    @Override
    public Instant getCutOff() {
        return Instant.ofEpochMilli(window.cutOff());
    }

    @Override
    public FileSummary getFiles() {
        return garbage.summary();
    }

    @Override
    public Stream<Path> files() {
        return garbage.files().stream().map(file -> TreeEntry.locate(log.getTableRoot(), file.path()));
    }

    @Override
    public List<String> getEmptyDirectories() {
        return garbage.emptyDirectories();
    }

    @Override
    public FileSummary getSparedFiles() {
        return garbage.spared();
    }

    @Override
    public List<Path> getClones() {
        return clones.locations();
    }

    @Override
    public List<String> getWarnings() {
        Stream<String> force = RetentionWindow.reasonForForce(window.state(), options).stream()
                .map(reason -> "This plan cannot be applied: " + reason);
        return Stream.of(force, clones.warnings().stream(), garbage.reasonsToSpare().stream())
                .flatMap(warnings -> warnings)
                .toList();
    }

    @Override
    public VacuumResult apply() {
        return apply(options);
    }

    /** Commits only if there are files to delete. Empty directories, and the markers of clones that are gone, are tidied without. */
    Optional<VacuumResult> applyIfDue() {
        if (getFiles().getCount() > 0) {
            return Optional.of(apply());
        }
        boolean tidies = (!getEmptyDirectories().isEmpty() || clones.hasUpdates())
                && RetentionWindow.reasonForForce(window.state(), options).isEmpty();
        return tidies ? Optional.of(apply(options.withCommits(false))) : Optional.empty();
    }

    private VacuumResult apply(VacuumOptions options) {
        return job.applyOnce(run -> {
            var unused = RetentionWindow.checkedRetention(window.state(), options);
            if (getFiles().getCount() == 0) {
                return new GarbageDeletion(window, options, run, () -> {}).apply(log, garbage, window.lastExpired());
            }
            try (Lease lease =
                    Lease.take(MarkerFolder.of(window.table(), window.table().root()), Lease.Kind.VACUUM)) {
                return new GarbageDeletion(window, options, run, lease::keepAlive)
                        .apply(log, garbage, window.lastExpired());
            }
        });
    }

    @Override
    public void dryRun() {
        var unused = RetentionWindow.checkedRetention(window.state(), options);
        if (getFiles().getCount() > 0) {
            Lease.checkNoneIsHeld(MarkerFolder.of(window.table(), window.table().root()), Lease.Kind.RESTORE);
        }
    }

    @Override
    public String toString() {
        return Secrets.hidePasswords("vacuum of " + getFiles().getCount() + " files in " + log.getTableRoot());
    }
}
