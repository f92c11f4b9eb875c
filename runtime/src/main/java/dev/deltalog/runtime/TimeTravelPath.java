package dev.deltalog.runtime;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A table path, apart from the time travel suffix that it may have had. */
public final class TimeTravelPath {
    private final String path;
    private final @Nullable DeltaTimeTravelSpec timeTravel;

    /** Creates one from its parts. */
    public TimeTravelPath(String path, @Nullable DeltaTimeTravelSpec timeTravel) {
        this.path = path;
        this.timeTravel = timeTravel;
    }

    /** The path without the suffix. */
    public String getPath() {
        return path;
    }

    /** What the suffix asked for. */
    public Optional<DeltaTimeTravelSpec> getTimeTravel() {
        return Optional.ofNullable(timeTravel);
    }

    @Override
    public String toString() {
        return timeTravel == null ? path : path + " at " + timeTravel;
    }
}
