package dev.deltalog.runtime;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.SchemaStyle;
import dev.deltalog.runtime.internal.table.ScanImpl;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/** Some of a {@link Scan}'s files, and the way to the rest. */
@Value.Immutable
@SchemaStyle
public abstract sealed class ScanPageSchema extends Result permits ScanPage {
    /**
     * The version of the table that a token belongs to, so that a server can open it with {@link DeltaLog#snapshotAt(long)}.
     *
     * @throws PageTokenException if the token is damaged
     */
    public static long versionOf(String token) {
        return ScanImpl.versionOfPage(token);
    }

    /** The files. Only the last page has fewer than were asked for, and only a scan without files has an empty page. */
    public abstract List<AddFile> getFiles();

    /** What {@link Scan#page(String, int)} needs for the next page. It is safe in a URL. Empty on the last page. */
    public abstract Optional<String> getNextToken();

    @Override
    public String toString() {
        return "ScanPage{" + getFiles().size() + " files" + (getNextToken().isEmpty() ? ", the last}" : "}");
    }
}
