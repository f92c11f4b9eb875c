package dev.deltalog.runtime.maintenance;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.ConcurrentCommitException;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Plan;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.internal.jobs.maintenance.AnalyzeImpl;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * A plan to give the live files the statistics that the table's properties ask for, from their footers. Making the plan reads
 * every footer, and changes nothing. Applying it adds one commit named {@code COMPUTE STATS}, which streams pass over.
 *
 * <p>What the footer of a trusted writer proves is filled in, and replaces a logged value that differs. Beside a deletion vector,
 * revised statistics are marked as wide. Logged values that the footer says nothing about stay.
 *
 * <p>Where a footer's statistics are not trusted, the logged ones may be a copy of them, and are taken back. They stay if there is
 * evidence that an engine computed them from the rows: Spark wrote the file, a surviving {@code CONVERT} or {@code COMPUTE STATS}
 * commit of Spark added it, a {@link StatisticsReader} read it, or they differ from the footer's.
 * Bounds outside the years 0001 to 9999 always go.
 */
public abstract class Analyze implements Plan<Optional<CommitResult>> {
    /** Only the library implements this class. */
    protected Analyze() {}

    /**
     * Plans for the newest version. A file that does not fit its add or the schema is left as it is, with a warning.
     *
     * @throws DeltaLogException if the footer of a live file cannot be read
     */
    public static Analyze plan(DeltaLog log) {
        return AnalyzeImpl.plan(log, Optional.empty());
    }

    /**
     * Also has an engine read the rows of each file that, after its footer, lacks a statistic which the table asks for. That is done
     * now, and the engine is opened only if a file needs it. Those files get the tag {@code deltalog.statsFromRows}, so that no later
     * analysis takes their statistics back, or reads them again for a bound that does not exist.
     */
    public static Analyze plan(DeltaLog log, Function<Snapshot, StatisticsReader> engine) {
        return AnalyzeImpl.plan(log, Optional.of(engine));
    }

    /** The files whose statistics change. */
    public abstract FileSummary getFiles();

    /** Those of them that lose a bound or a null count. */
    public abstract FileSummary getDistrustedFiles();

    /** The files that have no bounds afterwards although the table asks for some, by the reason. */
    public abstract Map<String, FileSummary> getFilesWithoutBounds();

    /**
     * Commits the statistics. Concurrent appends do not conflict.
     *
     * @return empty if no file's statistics change
     * @throws ConcurrentCommitException if a commit since the plan deleted from one of the files, or changed the metadata
     */
    @Override
    public abstract Optional<CommitResult> apply();
}
