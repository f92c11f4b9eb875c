package dev.deltalog.model;

import dev.deltalog.generator.WireType;
import dev.deltalog.generator.internal.hints.Fallback;
import dev.deltalog.model.internal.json.AddCDCFileJson;
import java.util.Optional;
import org.immutables.value.Value;
import org.jspecify.annotations.Nullable;

/** Adds a file of change data: the rows that one commit inserted, updated or deleted. It is never part of a snapshot. */
@Value.Immutable
@WireType
@AddCDCFileJson.Binding
@Replayed(as = Replayed.Role.NOTHING)
public sealed interface AddCDCFileSchema extends FileAction, Extensible permits AddCDCFile {
    /** The file's URI exactly as logged: percent-encoded, and absolute or relative to the table root. */
    @Override
    String getPath();

    /** The file's partition: values as text, by physical column name. A null or empty value is SQL null. */
    @Override
    @Fallback("{}")
    @Value.Default
    default StringMap getPartitionValues() {
        return StringMap.of();
    }

    /** The file's length in bytes. */
    long getSize();

    /** False, since change data does not alter the table's rows. */
    @Override
    @Value.Default
    default boolean isDataChange() {
        return false;
    }

    /** Free-form metadata about the file, or null. */
    @Override
    @Nullable
    StringMap getTags();

    /** Always empty: the log keeps no statistics for change data. */
    @Override
    default Optional<Long> numLogicalRecords() {
        return Optional.empty();
    }

    /** What the builder has besides its generated methods. */
    interface Builder extends AddCDCFileMapSetters {}
}
