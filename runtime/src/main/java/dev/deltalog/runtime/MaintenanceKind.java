package dev.deltalog.runtime;

/**
 * The work on a catalog-managed table that needs its catalog's permission: see {@link CommitCatalog#allows}. Checkpoints,
 * log compaction files and checksums need none. A later release may add kinds, so refuse any that you do not know.
 */
public enum MaintenanceKind {
    /** Deleting expired log files. */
    LOG_CLEANUP,
    /** Deleting data files that no retained version needs. */
    VACUUM,
    /** Moving rows to other files without changing them, as OPTIMIZE and REORG do. */
    REWRITE,
    /** Bringing back an earlier version, or undoing one commit. */
    RESTORE,
    /** Removing missing files from the log, or replacing a damaged log file. */
    REPAIR,
    /** Making another table that depends on this one's data files. */
    CLONE,
    /** Removing a feature from the protocol. */
    DROP_FEATURE
}
