package dev.deltalog.runtime;

/** The sorts of {@link LogProblem}. More may be added. */
public enum LogProblemKind {
    /** Commits are missing. */
    GAP,
    /** A file is empty, truncated or malformed, or lacks an action that it must have. */
    UNREADABLE_FILE,
    /** A multi-part checkpoint lacks parts. */
    INCOMPLETE_CHECKPOINT,
    /** A V2 checkpoint names a sidecar that does not exist. */
    MISSING_SIDECAR,
    /** {@code _last_checkpoint} is malformed, or does not describe a checkpoint that exists. */
    BAD_HINT,
    /** A {@code .crc} file disagrees with the state that the log gives. */
    CHECKSUM_MISMATCH,
    /** A checkpoint disagrees with the commits that lead to it. */
    CHECKPOINT_MISMATCH,
    /** A log compaction file disagrees with the commits that it covers. */
    COMPACTION_MISMATCH,
    /** A live data file does not exist. */
    MISSING_DATA_FILE,
    /** The file that holds a live file's deletion vector does not exist. */
    MISSING_VECTOR_FILE,
    /** A live data file has another size than the log records, or a vector's file is too short to hold it. */
    WRONG_FILE_SIZE,
    /** The rows of a checkpoint contradict the bounds or counts in its footer, or in the tags of a sidecar. */
    WRONG_BOUNDS,
    /** A commit breaks a commit rule in a way that changes the table's rows. The message ends with the rule's name. */
    BROKEN_RULE,
    /** A symlink manifest does not list the live files of its partition, or the table asks for manifests that it cannot have. */
    STALE_MANIFEST
}
