package dev.deltalog.runtime.internal.checkpoint;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.internal.skipping.FileFilter;
import java.io.Serializable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Says which live files a reader wants, and whether it wants their statistics. */
public record AddQuery(@Nullable FileFilter filter, boolean withStats) implements Serializable {
    public static final AddQuery ALL = new AddQuery(null, true);

    /** Returns the file, without its statistics if they are not wanted, or null if the filter rejects it. */
    public @Nullable AddFile apply(AddFile add) {
        if (filter != null && !filter.mayMatch(add)) {
            return null;
        }
        return withStats ? add : add.withStats(Optional.empty());
    }
}
