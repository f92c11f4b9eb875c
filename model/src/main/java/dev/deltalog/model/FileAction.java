package dev.deltalog.model;

import dev.deltalog.model.internal.PercentCoding;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An action about one file: {@link AddFile}, {@link RemoveFile} or {@link AddCDCFile}, and never another. */
public sealed interface FileAction extends Action permits AddFileSchema, RemoveFileSchema, AddCDCFileSchema {
    /** The file's URI exactly as logged: percent-encoded, and absolute or relative to the table root. */
    String getPath();

    /** Whether the table's rows change. False when they are only rearranged, and for any action from a snapshot. */
    boolean isDataChange();

    /** The file's partition, by physical column name. It can be null only for a remove. */
    @Nullable
    StringMap getPartitionValues();

    /** Free-form metadata about the file, or null. */
    @Nullable
    StringMap getTags();

    /** The number of rows that are not deleted, if the statistics have a record count. */
    Optional<Long> numLogicalRecords();

    /** The value of one tag. */
    default Optional<String> getTag(String name) {
        StringMap tags = getTags();
        return tags == null ? Optional.empty() : Optional.ofNullable(tags.get(name));
    }

    /** The path with its percent escapes decoded, once. A plus sign is not turned into a space. */
    default String decodedPath() {
        return PercentCoding.decode(getPath());
    }
}
