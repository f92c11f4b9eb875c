package dev.deltalog.runtime.maintenance;

import dev.deltalog.model.SchemaStyle;
import dev.deltalog.runtime.Result;
import java.util.List;
import org.immutables.value.Value;

/** What a {@link Rewrite} committed. */
@Value.Immutable
@SchemaStyle
public abstract sealed class RewriteResultSchema extends Result permits RewriteResult {
    /** The version of each batch. It is empty if there was nothing to rewrite. */
    public abstract List<Long> getVersions();

    /** The files that left the table. */
    public abstract FileSummary getRemovedFiles();

    /** The files that hold their rows now. */
    public abstract FileSummary getAddedFiles();

    /** What the commits warned of, in sentences. The plan's own warnings are not repeated. */
    public abstract List<String> getWarnings();
}
