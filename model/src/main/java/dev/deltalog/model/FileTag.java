package dev.deltalog.model;

/** The tags that Delta's own writers put on files. The key in the log is the constant's name. */
public enum FileTag {
    /** When the file's newest row was inserted, in microseconds since the epoch. */
    INSERTION_TIME,
    /** The group of files that were Z-ordered or clustered together. */
    ZCUBE_ID,
    /** The columns by which that group is ordered, as a JSON array. */
    ZCUBE_ZORDER_BY,
    /** The space-filling curve by which that group is ordered. */
    ZCUBE_ZORDER_CURVE,
    /** The file size in bytes that OPTIMIZE or an optimized write aimed for. */
    OPTIMIZE_TARGET_SIZE,
    /** The version of Iceberg compatibility under which the file was written. */
    ICEBERG_COMPAT_VERSION,
    /** The task that wrote the file. Writers drop it before they commit. */
    PARTITION_ID
}
