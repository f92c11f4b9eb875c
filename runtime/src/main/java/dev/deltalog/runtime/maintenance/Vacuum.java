package dev.deltalog.runtime.maintenance;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.MetadataChangedException;
import dev.deltalog.runtime.Plan;
import dev.deltalog.runtime.StorageException;
import dev.deltalog.runtime.TableBusyException;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.internal.jobs.maintenance.VacuumImpl;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/**
 * A plan to delete the files below a table's root that no retained version needs. Making the plan changes nothing. Doubt keeps a
 * file: see {@link #getSparedFiles}. So does a shallow clone that has left its marker: see {@link #getClones}.
 *
 * <p>These stay, besides live files and their deletion vectors:
 *
 * <ul>
 *   <li>a file or vector removed since the cut-off, by its tombstone's time or its commit's, and the change data of such commits;
 *   <li>names that start with {@code _} or {@code .}, except partition directories, {@code _change_data} and
 *       {@code _delta_index}; and {@code metadata} under UniForm for Iceberg. Below a former partition directory such as
 *       {@code _grp=1}, only files that the log has removed are deleted. The temporary file of a killed upload does not stay;
 *   <li>a directory with its own {@code _delta_log}, which Delta Spark would empty;
 *   <li>a link and its target, though a lite vacuum can miss a link that no needed path uses;
 *   <li>every file that a logged path could mean: unescaped, in another case, or a namesake of a needed file that seems to lie
 *       elsewhere;
 *   <li>a file without a time, or with a name that the JVM's locale cannot spell.
 * </ul>
 *
 * <p>If a marked clone is gone or was moved, the cloned version stays until vacuums have found the clone gone for the whole
 * retention. Without that version, every file older than the marker stays. For a catalog-managed clone, the cloned version stays
 * until the marker is deleted. Only a full vacuum finds a file that an earlier vacuum spared for a clone.
 */
public abstract class Vacuum implements Plan<VacuumResult> {
    /** Only the library implements this class. */
    protected Vacuum() {}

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
     * @throws DeltaLogException if the retention needs commits that the log no longer has, or
     *     if a marked clone cannot be read
     */
    public static Vacuum plan(DeltaLog log, VacuumOptions options) {
        return VacuumImpl.plan(log, options);
    }

    /** The newest version when the plan was made. */
    public abstract long getVersion();

    /** The retention in use: the one given, or else the table's. */
    public abstract Duration getRetention();

    /** No file goes that was written or removed at this time or later. */
    public abstract Instant getCutOff();

    /** The files to delete, by their paths from the table's root. */
    public abstract FileSummary getFiles();

    /** The location of each file to delete, in no order. */
    public abstract Stream<Path> files();

    /** The directories to delete, by their paths from the table's root. One that this vacuum empties goes in the next. */
    public abstract List<String> getEmptyDirectories();

    /** The files that stay although the log does not name them, such as links and those of a nested table. */
    public abstract FileSummary getSparedFiles();

    /** The shallow clones whose files stay. They are those that {@link Clone} made, as other tools leave no marker. */
    public abstract List<Path> getClones();

    /** Why applying needs force, the clones that are gone but still count, and the reasons for the first few spared files. */
    @Override
    public abstract List<String> getWarnings();

    /**
     * Checks the plan against the newest version and the store, and deletes what is still garbage, but nothing that the plan lacks. If
     * it fails or is killed, the table stays valid, and a new plan finishes the work. It also fails as planning does.
     *
     * <p>New commits are read before each 10,000 files. A file that cannot be deleted does not stop the others, unless there are
     * a thousand such. A run that stalls for half the life of its lease stops. The vacuum's own commits never clean up the log.
     *
     * @throws MetadataChangedException if the table was recreated, or if its retention grows during the run
     * @throws DeltaLogException if the retention is too short and not forced
     * @throws TableBusyException if a restore is running
     * @throws StorageException if a file could not be deleted
     */
    @Override
    public abstract VacuumResult apply();
}
