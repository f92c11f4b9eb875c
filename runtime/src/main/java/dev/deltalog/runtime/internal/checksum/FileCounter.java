package dev.deltalog.runtime.internal.checksum;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.UnknownFields;
import dev.deltalog.model.VersionChecksum;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts a version's live files for its checksum. It also lists them in {@code allFiles} while they are few. */
public final class FileCounter {
    /** Every reader loads the checksum, so it must stay small. Delta Spark stops listing files at the same number. */
    private static final int MAX_LISTED_FILES = 50;

    private static final int MAX_LISTED_STATS_CHARS = 64 << 10;

    private final FileTotals totals;
    private @Nullable List<AddFile> allFiles;
    private long statsChars;

    public FileCounter() {
        this(new FileTotals());
        allFiles = new ArrayList<>();
    }

    private FileCounter(FileTotals totals) {
        this.totals = totals;
    }

    /**
     * Starts from the previous checksum's totals, subtracts the files that a commit removed or replaced, and adds its
     * new files. The result is empty if the totals become impossible, such as a negative count.
     */
    public static Optional<FileCounter> adjusting(
            VersionChecksum previous, Stream<AddFile> replaced, Stream<AddFile> added) {
        FileTotals totals = FileTotals.of(previous);
        replaced.forEach(file -> totals.count(file, -1));
        added.forEach(file -> totals.count(file, 1));
        return totals.isPlausible() ? Optional.of(new FileCounter(totals)) : Optional.empty();
    }

    /** Whether the table has so few files that counting them afresh costs little. */
    public static boolean isSmall(VersionChecksum checksum) {
        return checksum.getNumFiles() <= MAX_LISTED_FILES;
    }

    /** The checksum's {@code allFiles}, if it has them and they are as many as it says. */
    public static Optional<List<AddFile>> listedFiles(VersionChecksum checksum) {
        return checksum.getAllFiles().filter(files -> files.size() == checksum.getNumFiles());
    }

    /** Counts a live file that is not counted yet. */
    public void count(AddFile file) {
        totals.count(file, 1);
        if (allFiles != null) {
            // A file that was read from another writer's checksum may lack a required field. Ours must have it.
            allFiles.add(file.withDataChange(false)
                    .withUnknownFields(UnknownFields.of(file.getUnknownFields().asObject())));
            statsChars += file.getStats().map(String::length).orElse(0);
            if (allFiles.size() > MAX_LISTED_FILES || statsChars > MAX_LISTED_STATS_CHARS) {
                allFiles = null;
            }
        }
    }

    /**
     * Starts a checksum with the file totals and the commit's id and timestamp. The caller adds the protocol, the
     * metadata, the transactions and the domains.
     */
    public VersionChecksum.Builder toChecksum(Optional<CommitInfo> commit) {
        VersionChecksum.Builder checksum = VersionChecksum.builder()
                .allFiles(Optional.ofNullable(allFiles))
                .txnId(commit.flatMap(CommitInfo::getTxnId))
                .inCommitTimestamp(commit.flatMap(CommitInfo::getInCommitTimestamp));
        totals.writeTo(checksum);
        return checksum;
    }

    public FileSums sums() {
        return totals.sums();
    }
}
