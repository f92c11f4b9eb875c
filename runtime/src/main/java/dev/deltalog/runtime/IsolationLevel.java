package dev.deltalog.runtime;

/** Which files, added by other writers to the partitions that a transaction read, make it fail. */
public enum IsolationLevel {
    /** Any. Chosen for every commit that does more than rearrange files. */
    SERIALIZABLE("Serializable"),

    /** Any but those of a blind append, unless the transaction changes metadata. Used only when asked for. */
    WRITE_SERIALIZABLE("WriteSerializable"),

    /** None. Chosen for a commit that holds nothing but file actions with {@code dataChange=false}. */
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
