package dev.deltalog.runtime.internal.io.concurrent;

/**
 * The kinds of buffer, each with the part of a {@link MemoryBudget} that it may take in one operation. Operations know nothing
 * of each other, so the shares of a read are small enough for sixteen reads at once.
 */
public enum HeapShare {
    /** The files and checkpoint slices that are being read ahead. */
    READ_AHEAD(32, 256),

    /** The decompressed size of one batch of a checkpoint's rows. With small batches, the JIT has more to compile. */
    BATCH(1024, 2),

    /** The size of a commit file that is decoded all at once. */
    WHOLE_COMMIT(256, 16),

    /** The total size of the small commit files that a snapshot keeps decoded. */
    KEPT_COMMITS(64, 16),

    /** The size of a commit that is held for a caller who may walk it more than once, such as the conflict check. */
    HELD_COMMIT(32, 16),

    /** The keys that a set of files holds as they are. */
    FILE_KEYS(64, 1024),

    /** The rows of a new checkpoint that are sorted at once. */
    SORTED_ROWS(16, 16),

    /** The parts that S3A holds while it sends them. This share is for all operations of a budget together. */
    UPLOADS(4, Integer.MAX_VALUE),

    /** The file actions that a job holds before it spills them. Holding more makes the heap grow, which is slower than the file. */
    FILE_ACTIONS(16, 64),

    /** The file actions that are sorted at once. More would outgrow the processor's cache, and outlive a garbage collection. */
    SORTED_ACTIONS(16, 16),

    /** The file actions that are spilled, and read again, together. */
    ACTION_CHUNK(64, 1),

    /** The paths of the files that a vacuum will delete. */
    PACKED_PATHS(8, 16),

    /** The content of a file that may have to be sent to the store again. */
    SPOOL(16, 8);

    private final int divisor;
    private final long maxMebibytes;

    HeapShare(int divisor, long maxMebibytes) {
        this.divisor = divisor;
        this.maxMebibytes = maxMebibytes;
    }

    long of(long heapBytes) {
        return Math.min(heapBytes / divisor, maxMebibytes << 20);
    }
}
