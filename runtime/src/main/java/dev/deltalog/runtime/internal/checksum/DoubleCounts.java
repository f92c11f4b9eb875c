package dev.deltalog.runtime.internal.checksum;

import java.util.List;

/**
 * Tells, for one checksum after another, whether live paths that were counted twice explain its excess over the log. A writer
 * that derives a checksum from the one before counts a live file that is added again as new, and later ones inherit that.
 */
public final class DoubleCounts {
    private FileSums inherited;
    private FileSums repeated = FileSums.ZERO;

    /** Starts after a checksum that had this harmless excess. */
    public DoubleCounts(FileSums inherited) {
        this.inherited = inherited;
    }

    /** Notes live files that a commit has added again. */
    public void addRepeated(long files, long bytes) {
        repeated = repeated.plus(new FileSums(files, bytes, 0));
    }

    /** Whether the next checksum's excess is harmless. Repeats that a checksum has counted rightly excuse no later one. */
    public boolean explain(FileSums excess) {
        boolean isHarmless = List.of(FileSums.ZERO, inherited, repeated, inherited.plus(repeated))
                .contains(excess);
        if (isHarmless) {
            accept(excess);
        }
        return isHarmless;
    }

    /** Goes on from a checksum whose excess is known to be harmless. */
    public void accept(FileSums excess) {
        inherited = excess;
        repeated = FileSums.ZERO;
    }
}
