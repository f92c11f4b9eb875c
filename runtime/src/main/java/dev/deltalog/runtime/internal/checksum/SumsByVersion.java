package dev.deltalog.runtime.internal.checksum;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.FileAction;
import dev.deltalog.runtime.internal.paths.FileKey;
import dev.deltalog.runtime.internal.paths.Fingerprint;
import dev.deltalog.runtime.internal.paths.FingerprintTable;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Watches one replay of the live files, and learns from it the sums of every earlier version of the segment. So any number of
 * checksums cost no further replay. It keeps four words for each file that the commits name. Thread-safe.
 */
public final class SumsByVersion {
    private static final long CHECKPOINT = -1;

    /** For each file, the version of the oldest action so far, and 1 if that is an add. */
    private final FingerprintTable oldest = new FingerprintTable(2);

    private final NavigableMap<Long, FileSums> changes = new TreeMap<>();
    private final NavigableMap<Long, FileSums> repeats = new TreeMap<>();

    /**
     * Takes the commits' actions, newest first.
     *
     * @param action anything but an add stands for a remove
     */
    public synchronized void inCommit(long version, FileKey key, @Nullable FileAction action) {
        Fingerprint file = Fingerprint.of(key);
        long[] newer = oldest.get(file).orElse(null);
        if (newer != null && newer[0] <= version) {
            // Within one commit, the first action that a replay meets is the one that counts.
            return;
        }
        oldest.add(file, version, action instanceof AddFile ? 1 : 0);
        if (action instanceof AddFile add) {
            FileSums sums = FileSums.of(add);
            changes.merge(version, sums, FileSums::plus);
            if (newer != null) {
                changes.merge(newer[0], FileSums.ZERO.minus(sums), FileSums::plus);
                if (newer[1] == 1) {
                    repeats.merge(newer[0], sums, FileSums::plus);
                }
            }
        }
    }

    /** Takes an action of the checkpoint that a commit supersedes, after all the commits. It may come again. */
    public void inCheckpoint(FileKey key, FileAction action) {
        if (action instanceof AddFile) {
            inCommit(CHECKPOINT, key, action);
        }
    }

    /** What the commits after one version and up to another have changed. */
    public synchronized FileSums change(long after, long upTo) {
        return sum(changes, after, upTo);
    }

    /** The live files that those commits have added again. */
    public synchronized FileSums repeated(long after, long upTo) {
        return sum(repeats, after, upTo);
    }

    private static FileSums sum(NavigableMap<Long, FileSums> sums, long after, long upTo) {
        return sums.subMap(after, false, upTo, true).values().stream().reduce(FileSums.ZERO, FileSums::plus);
    }
}
