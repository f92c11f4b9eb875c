package dev.deltalog.runtime;

/** The version that a {@link DeltaTimeTravelSpec} refers to. */
public final class ResolvedVersion {
    private final long version;
    private final String accessType;

    ResolvedVersion(long version, String accessType) {
        this.version = version;
        this.accessType = accessType;
    }

    /** The version. */
    public long getVersion() {
        return version;
    }

    /** How it was asked for: {@code "version"} or {@code "timestamp"}. */
    public String getAccessType() {
        return accessType;
    }

    @Override
    public String toString() {
        return "version " + version + ", asked for by " + accessType;
    }
}
