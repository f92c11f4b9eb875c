package dev.deltalog.runtime.internal.checksum;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.VersionChecksum;
import dev.deltalog.runtime.internal.paths.FileKey;
import java.util.Iterator;
import java.util.Optional;
import java.util.stream.Stream;

/** How many files there are, their size, and the rows that their deletion vectors delete. It may be a difference. */
public record FileSums(long files, long bytes, long deletedRows) {
    public static final FileSums ZERO = new FileSums(0, 0, 0);

    public static FileSums of(AddFile add) {
        return new FileSums(1, add.getSize(), deletedRowsOf(add));
    }

    /** What a checksum records beyond these sums. */
    public FileSums excessOf(VersionChecksum checksum) {
        long moreFiles = checksum.getNumFiles() - files;
        // Writers that count a path twice differ in what they do with its deletion vector.
        long moreRows = moreFiles == 0 ? checksum.getNumDeletedRecords().orElse(deletedRows) - deletedRows : 0;
        return new FileSums(moreFiles, checksum.getTableSizeBytes() - bytes, moreRows);
    }

    /**
     * Whether the actions lead from one checksum to another, if each add is new and each remove hits a live file. If they do
     * not, only a replay can tell whether something is wrong.
     *
     * @param before empty before the table's first commit
     */
    public static boolean addUp(Optional<VersionChecksum> before, Stream<FileAction> actions, VersionChecksum after) {
        long files =
                after.getNumFiles() - before.map(VersionChecksum::getNumFiles).orElse(0L);
        Optional<Long> rows = before.map(VersionChecksum::getNumDeletedRecords)
                .orElse(Optional.of(0L))
                .flatMap(earlier -> after.getNumDeletedRecords().map(later -> later - earlier));
        long bytes = after.getTableSizeBytes()
                - before.map(VersionChecksum::getTableSizeBytes).orElse(0L);
        FileSums net = ZERO;
        boolean knowsSizes = true;
        for (Iterator<FileAction> each = actions.iterator(); each.hasNext(); ) {
            FileAction action = each.next();
            if (action instanceof AddFile add) {
                net = net.plus(of(add));
            } else if (action instanceof RemoveFile remove) {
                net = net.minus(new FileSums(1, remove.getSize().orElse(0L), deletedRowsOf(remove)));
                knowsSizes &= remove.getSize().isPresent();
            }
        }
        // The count alone would let a compaction's remove of a file that it never adds make up for a lost remove.
        return files == net.files
                && rows.orElse(net.deletedRows) == net.deletedRows
                && (!knowsSizes || bytes == net.bytes);
    }

    public FileSums plus(FileSums other) {
        return new FileSums(files + other.files, bytes + other.bytes, deletedRows + other.deletedRows);
    }

    public FileSums minus(FileSums other) {
        return new FileSums(files - other.files, bytes - other.bytes, deletedRows - other.deletedRows);
    }

    private static long deletedRowsOf(FileAction action) {
        Optional<DeletionVectorDescriptor> vector = FileKey.vectorOf(action);
        return vector.isPresent() ? vector.get().getCardinality() : 0;
    }
}
