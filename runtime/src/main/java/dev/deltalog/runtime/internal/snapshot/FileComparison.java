package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.model.VersionChecksum;
import dev.deltalog.runtime.internal.checksum.DoubleCounts;
import dev.deltalog.runtime.internal.checksum.FileSums;
import java.util.Optional;
import java.util.function.Predicate;

/** Compares the totals of a segment's checksums with a count of the files, oldest checksum first. */
final class FileComparison {
    private final FileCount count;
    private final DoubleCounts doubleCounts;
    private long version;
    private FileSums logged;
    private FileSums excess;

    /** Starts after a version, whose checksum had this harmless excess. */
    FileComparison(FileCount count, long after, FileSums excess) {
        this.count = count;
        this.doubleCounts = new DoubleCounts(excess);
        this.version = after;
        this.logged = count.live().minus(count.byVersion().change(after, Long.MAX_VALUE));
        this.excess = excess;
    }

    /**
     * How the checksum differs, unless that is harmless.
     *
     * @param isInherited whether an excess stems from paths that were counted twice before the segment
     */
    Optional<String> difference(long next, VersionChecksum checksum, Predicate<FileSums> isInherited) {
        FileSums repeated = count.byVersion().repeated(version, next);
        doubleCounts.addRepeated(repeated.files(), repeated.bytes());
        logged = logged.plus(count.byVersion().change(version, next));
        version = next;
        FileSums found = logged.excessOf(checksum);
        if (doubleCounts.explain(found) || (found.files() > 0 && isInherited.test(found))) {
            doubleCounts.accept(found);
            excess = found;
            return Optional.empty();
        }
        return Optional.of(
                found.deletedRows() != 0
                        ? "records " + (logged.deletedRows() + found.deletedRows())
                                + " deleted rows, but the log gives " + logged.deletedRows()
                        : "records " + checksum.getNumFiles() + " files of " + checksum.getTableSizeBytes()
                                + " bytes, but the log gives " + logged.files() + " files of " + logged.bytes()
                                + " bytes");
    }

    /** The excess of the last checksum that was harmless. */
    FileSums excess() {
        return excess;
    }
}
