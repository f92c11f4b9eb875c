package dev.deltalog.duckdb;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Plan;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.maintenance.BinWriter;
import dev.deltalog.runtime.maintenance.FileSummary;
import dev.deltalog.runtime.maintenance.Rewrite;
import dev.deltalog.runtime.maintenance.RewriteBin;
import dev.deltalog.runtime.maintenance.RewritePlanner;
import dev.deltalog.runtime.maintenance.RewriteResult;
import java.util.List;

/**
 * A plan to merge a table's small files, and to drop the rows that deletion vectors delete, with DuckDB as the engine of a {@link
 * Rewrite}. No row changes, and row ids are kept. A clustered table's new files are sorted by its clustering columns.
 *
 * <p>Each new file is read back from the store before it is committed. Its number of rows, and a hash of them, must equal those of
 * the files that it replaces. A file that is not committed stays until a vacuum.
 */
public final class Optimize implements Plan<RewriteResult> {
    /** The lowest memory limit, in bytes. */
    public static final long LEAST_MEMORY_LIMIT = 32L << 20;

    /** The memory limit where none is given, in bytes. */
    public static final long DEFAULT_MEMORY_LIMIT = 2L << 30;

    private final Rewrite rewrite;

    private Optimize(Rewrite rewrite) {
        this.rewrite = rewrite;
    }

    /** Plans for all partitions of the newest version. */
    public static Optimize plan(DeltaLog log) {
        return plan(RewritePlanner.of(log.snapshot()));
    }

    /** Plans for the bins of a planner, within 2 GiB of memory. */
    public static Optimize plan(RewritePlanner planner) {
        return plan(planner, DEFAULT_MEMORY_LIMIT);
    }

    /**
     * The same within another limit.
     *
     * @param memoryLimitBytes for DuckDB, outside the Java heap. It spills the rest to {@code java.io.tmpdir}
     * @throws UnsupportedTableException if the table has a variant, a geospatial type or an unknown one
     */
    public static Optimize plan(RewritePlanner planner, long memoryLimitBytes) {
        if (memoryLimitBytes < LEAST_MEMORY_LIMIT) {
            throw new IllegalArgumentException(
                    "DuckDB needs at least " + LEAST_MEMORY_LIMIT + " bytes of memory, not " + memoryLimitBytes);
        }
        BinCopier copier = new BinCopier(planner);
        return new Optimize(planner.plan(() -> new Writer(copier, Database.forJob(memoryLimitBytes))));
    }

    /** The files that become one new file each. */
    public List<RewriteBin> getBins() {
        return rewrite.getBins();
    }

    /** The files of all bins. */
    public FileSummary getFiles() {
        return rewrite.getFiles();
    }

    @Override
    public List<String> getWarnings() {
        return rewrite.getWarnings();
    }

    /** Writes and commits in batches, as {@link Rewrite#apply} does. */
    @Override
    public RewriteResult apply() {
        return rewrite.apply();
    }

    @Override
    public void dryRun() {
        rewrite.dryRun();
    }

    @Override
    public String toString() {
        return rewrite.toString();
    }

    private record Writer(BinCopier copier, Database database) implements BinWriter {
        @Override
        public List<AddFile> write(RewriteBin bin) {
            return database.work(bin.sizeInBytes(), workspace -> copier.copy(bin, workspace));
        }

        @Override
        public void close() {
            database.close();
        }
    }
}
