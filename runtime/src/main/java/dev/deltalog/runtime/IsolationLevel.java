package dev.deltalog.runtime;

/** Decides whether a transaction fails when a concurrent commit adds files to a partition that it read. */
public enum IsolationLevel {
    /** Any added file is a conflict. This is the default for a commit that does more than rearrange files. */
    SERIALIZABLE("Serializable"),

    /**
     * Files from a blind append are not a conflict, unless the transaction changes metadata. It is never the default.
     */
    WRITE_SERIALIZABLE("WriteSerializable"),

    /**
     * Added files are never a conflict. This is the default if a commit has only file actions, with
     * {@code dataChange=false}.
     */
    SNAPSHOT_ISOLATION("SnapshotIsolation");

    private final String wireName;

    IsolationLevel(String wireName) {
        this.wireName = wireName;
    }

    /** The spelling in {@code commitInfo.isolationLevel}. */
    public String wireName() {
        return wireName;
    }
}
