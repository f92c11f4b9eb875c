package dev.deltalog.runtime.internal.log;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.internal.PercentCoding;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.TableNotFoundException;
import dev.deltalog.runtime.VersionNotFoundException;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import org.apache.hadoop.fs.Path;

/**
 * The newest run of versions that can be rebuilt. A clean-up may leave a checkpoint or a compaction from before it, whose own
 * version still opens.
 */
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
        long beforeCommits =
                listing.commits().isEmpty() ? latest : listing.commits().firstKey() - 1;
        NavigableSet<Long> bases = versionsThatNeedNoCommit(listing);
        Long earliest = bases.ceiling(beforeCommits);
        if (earliest == null || earliest > latest) {
            long missing = Objects.requireNonNull(bases.floor(latest)) + 1;
            throw CommitChain.gap(table, listing, missing, latest, UnusableFiles.NONE);
        }
        return new VersionRange(table.root(), earliest, latest);
    }

    /** The empty table's -1, the checkpoints' versions, and those that compactions lead to from there. */
    private static NavigableSet<Long> versionsThatNeedNoCommit(LogListing listing) {
        NavigableSet<Long> versions = new TreeSet<>(List.of(-1L));
        listing.checkpoints().forEach(checkpoint -> versions.add(checkpoint.version()));
        for (CommitFile compaction : listing.compactions().stream()
                .sorted(Comparator.comparingLong(CommitFile::firstVersion))
                .toList()) {
            if (versions.contains(compaction.firstVersion() - 1)) {
                versions.add(compaction.lastVersion());
            }
        }
        return versions;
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
