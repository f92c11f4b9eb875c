package dev.deltalog.runtime.follow;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.DeltaLog;
import org.jspecify.annotations.Nullable;

/** The log has been cleaned up beyond an offset, so the changes since then are lost. Start again from a snapshot. */
public final class OffsetExpiredException extends DeltaLogException {
    private static final long serialVersionUID = 1L;

    /** Creates one for the version that the log no longer has. */
    public OffsetExpiredException(DeltaLog log, long version, @Nullable Throwable cause) {
        super(
                "version " + version + " of " + log.getTableRoot()
                        + " has expired: the log no longer reaches back to it." + " Start again from a snapshot",
                cause);
    }
}
