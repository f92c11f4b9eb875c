package dev.deltalog.runtime.internal.io.concurrent;

/**
 * The memory budget: how much of the heap each kind of buffer may take in one operation. Operations know nothing of each other,
 * so the shares of a read are small enough for sixteen reads at once.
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

    /** The keys that a set of files holds as they are. */
    FILE_KEYS(64, 1024),

    /** The rows of a new checkpoint that are sorted at once. */
    SORTED_ROWS(16, 16),

    /** The parts that S3A holds while it sends them. This share is for all operations together. */
    UPLOADS(4, Integer.MAX_VALUE),
    /** The file actions that a transaction or a follower holds before it spills them. */
    FILE_ACTIONS(16, Integer.MAX_VALUE);

    private final long bytes;

    HeapShare(int divisor, long maxMebibytes) {
        this.bytes = Math.min(Runtime.getRuntime().maxMemory() / divisor, maxMebibytes << 20);
    }

    public long bytes() {
        return bytes;
    }
}
