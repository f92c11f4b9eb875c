package dev.deltalog.runtime;

import dev.deltalog.model.DeltaLogException;

/** A version or an instant is older than what the log still holds, or newer than its latest commit. */
public final class VersionNotFoundException extends DeltaLogException {
    private static final long serialVersionUID = 1L;

    private final long earliestVersion;
    private final long latestVersion;

    /** Creates a failure whose message is the problem followed by the range. */
    public VersionNotFoundException(String problem, long earliestVersion, long latestVersion) {
        super(
                earliestVersion > latestVersion
                        ? problem
                        : problem + ". Versions " + earliestVersion + " to " + latestVersion + " are available");
        this.earliestVersion = earliestVersion;
        this.latestVersion = latestVersion;
    }

    /** The oldest version that was available. It is above {@link #getLatestVersion} if none was. */
    public long getEarliestVersion() {
        return earliestVersion;
    }

    /** The newest version that was available. */
    public long getLatestVersion() {
        return latestVersion;
    }
}
