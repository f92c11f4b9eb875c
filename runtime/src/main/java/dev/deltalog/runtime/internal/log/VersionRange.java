package dev.deltalog.runtime.internal.log;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.internal.PercentCoding;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.TableNotFoundException;
import dev.deltalog.runtime.VersionNotFoundException;
import org.apache.hadoop.fs.Path;

/** The versions of a table that can be rebuilt. */
public record VersionRange(Path root, long earliest, long latest) {

    /** Finds the range from the file names in a listing of the whole log. */
    public static VersionRange of(TableContext table, LogListing listing) {
        long latest = listing.latestVersion();
        if (latest < 0) {
            throw noTable(table, listing);
        }
        if (listing.commits().containsKey(0L)) {
            return new VersionRange(table.root(), 0, latest);
        }
        long oldestCommit = listing.commits().isEmpty() ? 0 : listing.commits().firstKey();
        long earliest = Long.MAX_VALUE;
        for (ListedCheckpoint checkpoint : listing.checkpoints()) {
            earliest = checkpoint.version() >= oldestCommit - 1 ? checkpoint.version() : earliest;
        }
        for (CommitFile compaction : listing.compactions()) {
            if (compaction.firstVersion() == 0 && compaction.lastVersion() <= latest) {
                earliest = Math.min(earliest, compaction.lastVersion());
            }
        }
        if (earliest == Long.MAX_VALUE) {
            throw CommitChain.gap(table, listing, 0, latest, UnusableFiles.NONE);
        }
        return new VersionRange(table.root(), earliest, latest);
    }

    /** Creates the exception for a log in which a full listing found no version. */
    public static DeltaLogException noTable(TableContext table, LogListing listing) {
        if (!listing.compactions().isEmpty() || !listing.incompleteCheckpoints().isEmpty()) {
            return new CorruptLogException(table.logPath()
                    + " has no commits, only compactions or parts of a checkpoint. Restore the commits");
        }
        if (table.storage().exists(table.logPath())) {
            return new TableNotFoundException(
                    "the table at " + table.root() + " has no commits: its _delta_log holds no version yet");
        }
        String root = table.root().toString();
        String decoded = PercentCoding.decode(root);
        return new TableNotFoundException("no Delta table at " + root + ": it has no _delta_log directory"
                + (decoded.equals(root)
                        ? ""
                        : ". As in Hadoop, percent escapes in a table's path are not decoded. Did you mean " + decoded
                                + "?"));
    }

    public void check(long version) {
        if (version < earliest || version > latest) {
            String problem = version > latest
                    ? " is too new: it does not exist yet"
                    : version < 0 ? " is negative" : " is too old: the log no longer reaches back to it";
            throw notFound("version " + version + " of " + root + problem);
        }
    }

    public VersionNotFoundException notFound(String problem) {
        return new VersionNotFoundException(problem, earliest, latest);
    }
}
