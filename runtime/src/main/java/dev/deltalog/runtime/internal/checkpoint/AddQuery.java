package dev.deltalog.runtime.internal.checkpoint;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.internal.skipping.FileFilter;
import java.io.Serializable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which live files a reader wants, and whether with their statistics. */
public record AddQuery(@Nullable FileFilter filter, boolean withStats) implements Serializable {
    public static final AddQuery ALL = new AddQuery(null, true);

    /** The file as the reader wants it, or null if it is filtered out. */
    public @Nullable AddFile apply(AddFile add) {
        if (filter != null && !filter.mayMatch(add)) {
            return null;
        }
        return withStats ? add : add.withStats(Optional.empty());
    }
}
