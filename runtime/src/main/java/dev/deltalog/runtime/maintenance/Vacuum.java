package dev.deltalog.runtime.maintenance;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Secrets;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.MetadataChangedException;
import dev.deltalog.runtime.StorageException;
import dev.deltalog.runtime.TableBusyException;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.internal.io.TreeEntry;
import dev.deltalog.runtime.jobs.internal.Insides;
import dev.deltalog.runtime.jobs.internal.JobRun;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/**
 * A plan to delete the files below a table's root that no retained version needs. Making the plan changes nothing. Doubt keeps a
 * file: see {@link #getSparedFiles}. So does a shallow clone that has left its marker: see {@link #getClones}.
 */
public final class Vacuum {
    private static final String OPERATION = "VACUUM";

    private final DeltaLog log;
    private final VacuumOptions options;
    private final RetentionWindow window;
    private final MarkedClones clones;
    private final Garbage garbage;

    private Vacuum(DeltaLog log, VacuumOptions options, JobRun run) {
        this.log = log;
        this.options = options;
        // A checksum that disagrees with the log may mean that a commit has lost some of its adds.
        this.window = RetentionWindow.of(Insides.of(log).withStrictChecksums(), options, Long.MAX_VALUE);
        NeededFiles needed = NeededFiles.of(window, options, run.step("reading the log", Optional.empty()));
        this.clones = MarkedClones.spare(window, needed);
        Survey survey = new Survey(window, needed, run.step("looking for files", Optional.empty()));
        this.garbage = options.isLite() ? survey.lookUp(VacuumMark.filesSince(window)) : survey.listAll();
        run.count(getFiles().getCount(), getFiles().getSizeInBytes());
    }

    /** Plans a full vacuum with the table's own retention. It fails as {@link #plan(DeltaLog, VacuumOptions)} does. */
    public static Vacuum plan(DeltaLog log) {
        return plan(log, VacuumOptions.defaults());
    }

    /**
     * Plans a vacuum.
     *
     * @throws UnsupportedTableException if the table has an unknown feature, or a catalog that does not allow this
     * @throws CorruptLogException if the log is damaged, disagrees with its checksum, or names a file that cannot be located
     * @throws StorageException if any directory cannot be listed
     * @throws DeltaLogException if the retention is too short and not forced, or needs commits that the log no longer has, or
     *     if a marked clone cannot be read
     */
    public static Vacuum plan(DeltaLog log, VacuumOptions options) {
        return JobRun.planning(Insides.of(log), OPERATION, run -> new Vacuum(log, options, run));
    }

    /** The newest version when the plan was made. */
    public long getVersion() {
        return window.state().version();
    }

    /** The retention in use: the one given, or else the table's. */
    public Duration getRetention() {
        return window.retention();
    }

    /** No file goes that was written or removed at this time or later. */
    public Instant getCutOff() {
        return Instant.ofEpochMilli(window.cutOff());
    }

    /** The files to delete, by their paths from the table's root. */
    public FileSummary getFiles() {
        return garbage.summary();
    }

    /** The location of each file to delete, in no order. */
    public Stream<Path> files() {
        return garbage.files().stream().map(file -> TreeEntry.locate(log.getTableRoot(), file.path()));
    }

    /** The directories to delete, by their paths from the table's root. One that this vacuum empties goes in the next. */
    public List<String> getEmptyDirectories() {
        return garbage.emptyDirectories();
    }

    /** The files that stay although the log does not name them, such as links and those of a nested table. */
    public FileSummary getSparedFiles() {
        return garbage.spared();
    }

    /** The shallow clones whose files stay. They are those that {@link Clone} made, as other tools leave no marker. */
    public List<Path> getClones() {
        return clones.locations();
    }

    /** The clones that are gone but still count, and the reasons for the first few spared files. */
    public List<String> getWarnings() {
        return Stream.concat(clones.warnings().stream(), garbage.doubts().stream())
                .toList();
    }

    /**
     * Checks the plan against the newest version and the store, and deletes what is still garbage, but nothing that the plan lacks. If
     * it fails or is killed, the table stays valid, and this plan or a new one finishes the work. It also fails as planning does.
     *
     * @throws MetadataChangedException if the table was recreated, or if its retention grows during the run
     * @throws TableBusyException if a restore is running
     * @throws StorageException if a file could not be deleted
     */
    public VacuumResult apply() {
        return JobRun.applying(window.table(), OPERATION, run -> {
            if (getFiles().getCount() == 0) {
                return new Sweep(window, options, run, () -> {}).apply(log, garbage, window.lastExpired());
            }
            try (Lease lease =
                    Lease.take(MarkerFolder.of(window.table(), window.table().root()), Lease.Kind.VACUUM)) {
                return new Sweep(window, options, run, lease::keepAlive).apply(log, garbage, window.lastExpired());
            }
        });
    }

    @Override
    public String toString() {
        return Secrets.hidePasswords("vacuum of " + getFiles().getCount() + " files in " + log.getTableRoot());
    }
}
