package dev.deltalog.runtime.maintenance;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.Plan;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.TableBusyException;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.internal.jobs.maintenance.RegisterImpl;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A plan to add files that are already in storage to a table, as one commit. A file that the table holds already is skipped: adding
 * it again would repeat its rows in streams, and bring back those that a deletion vector hides. Making the plan changes nothing.
 */
public abstract class Register implements Plan<Optional<CommitResult>> {
    /** Only the library implements this class. */
    protected Register() {}

    /**
     * Plans to add files, which {@code DataFiles} has described.
     *
     * @param rowDutiesMet as for {@link Transaction#rowDutiesMet}
     * @throws DeltaLogException if the table holds one of the files with another size or number of rows
     */
    public static Register plan(Snapshot snapshot, Collection<AddFile> adds, String... rowDutiesMet) {
        return RegisterImpl.plan(snapshot, adds, rowDutiesMet);
    }

    /** The files to add. */
    public abstract FileSummary getFiles();

    /**
     * The files to add that have no minimum or maximum, by the reason. No filter on a data column skips them. Each call reads the
     * footers of those files.
     */
    public abstract Map<String, FileSummary> getFilesWithoutBounds();

    /** The paths of the files that the table holds already, in order. */
    public abstract List<String> getSkippedPaths();

    /**
     * Commits the files.
     *
     * @return empty if there was no file to add
     * @throws TableBusyException if a vacuum is running, and some files are old enough for it to delete
     * @throws InvalidCommitException if such a file is gone, or if the commit would break a rule
     */
    @Override
    public abstract Optional<CommitResult> apply();
}
