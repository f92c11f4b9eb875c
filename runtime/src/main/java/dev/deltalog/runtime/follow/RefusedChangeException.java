package dev.deltalog.runtime.follow;

import dev.deltalog.model.DeltaLogException;

/** A follower has reached a commit that it was told to {@link ChangeHandling#FAIL fail} on, or whose metadata moves a live file into or out of its filter. It has delivered none of it. */
public final class RefusedChangeException extends DeltaLogException {
    private static final long serialVersionUID = 1L;

    private final long version;

    /** Creates one for the version that was refused. */
    public RefusedChangeException(String message, long version) {
        super(message);
        this.version = version;
    }

    /** The commit's version. To pass over it, follow from {@link FollowOffset#atVersion} of the next one. */
    public long getVersion() {
        return version;
    }
}
