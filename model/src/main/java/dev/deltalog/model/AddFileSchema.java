package dev.deltalog.model;

import dev.deltalog.generator.NotCopied;
import dev.deltalog.generator.WireType;
import dev.deltalog.generator.internal.hints.Clearable;
import dev.deltalog.generator.internal.hints.Fallback;
import dev.deltalog.generator.internal.hints.JsonText;
import dev.deltalog.model.internal.StatsText;
import dev.deltalog.model.internal.json.AddFileJson;
import java.util.Optional;
import org.immutables.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * Adds a logical file to the table: a data file, without the rows in its deletion vector. The path and the vector's id
 * together identify it.
 */
@Value.Immutable
// SchemaStyle, without the guard that Immutables puts around two defaults. That costs an object and two volatile writes
// for each file.
@Value.Style(
        typeAbstract = "*Schema",
        typeImmutable = "*",
        get = {"get*", "is*"},
        visibilityString = "PUBLIC",
        jdkOnly = true,
        from = "",
        jacksonIntegration = false,
        throwForInvalidImmutableState = DeltaLogException.class,
        fallbackNullableAnnotation = Nullable.class,
        allowedClasspathAnnotations = Nullable.class,
        unsafeDefaultAndDerived = true)
@WireType
@AddFileJson.Binding
@Replayed(as = Replayed.Role.FILE)
public sealed interface AddFileSchema extends FileAction, Extensible permits AddFile {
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

    /** When the logical file was created, in milliseconds since the epoch. */
    @Fallback("0")
    @NotCopied
    long getModificationTime();

    /** Whether the table's rows change. False when they are only rearranged, and for any file from a snapshot. */
    @Override
    @Clearable
    @Fallback("false")
    boolean isDataChange();

    /** The file's statistics as JSON text: record count, bounds and null counts. */
    @JsonText
    Optional<String> getStats();

    /** Free-form metadata about the file, or null. */
    @Override
    @Nullable
    StringMap getTags();

    /** The rows of the data file that are deleted. */
    Optional<DeletionVectorDescriptor> getDeletionVector();

    /** Under row tracking, the row id of the file's first row. */
    Optional<Long> getBaseRowId();

    /** Under row tracking, the first version that added this path. */
    Optional<Long> getDefaultRowCommitVersion();

    /** The name of the clustering implementation that laid out the file. */
    @NotCopied
    Optional<String> getClusteringProvider();

    /** Refuses an empty path. It runs whenever a value is built, so there is no need to call it. */
    @Value.Check
    default void checkInvariants() {
        if (getPath().isEmpty()) {
            throw new DeltaLogException("the path of an added file cannot be empty");
        }
    }

    /** The number of rows in the data file, deleted ones included, if the statistics record it. */
    default Optional<Long> numPhysicalRecords() {
        return StatsText.numRecords(getStats());
    }

    @Override
    default Optional<Long> numLogicalRecords() {
        return FileActions.numLogicalRecords(getStats(), getDeletionVector());
    }

    /** The value of a well-known tag. */
    default Optional<String> tag(FileTag key) {
        return getTag(key.name());
    }

    /**
     * When the rows were inserted, in microseconds since the epoch: the {@link FileTag#INSERTION_TIME} tag, or else the
     * modification time.
     *
     * @throws DeltaLogException if the tag is not a number
     */
    default long insertionTime() {
        return FileActions.insertionTime(this);
    }

    /** The action that removes this file now. Its {@code dataChange} is true, whatever this add's is. */
    default RemoveFile remove() {
        return remove(true);
    }

    /** The action that removes this file as a data change, at a time in milliseconds since the epoch. */
    default RemoveFile remove(long deletionTimestamp) {
        return remove(deletionTimestamp, true);
    }

    /** The action that removes this file now. Pass false when its rows only move to other files. */
    default RemoveFile remove(boolean dataChange) {
        return remove(System.currentTimeMillis(), dataChange);
    }

    /** The action that removes this file. It carries every field that a remove shares with an add. */
    default RemoveFile remove(long deletionTimestamp, boolean dataChange) {
        return FileActions.remove(this, deletionTimestamp, dataChange);
    }

    /** Delta Spark's name for {@link #remove()}. */
    default RemoveFile removeWithTimestamp() {
        return remove();
    }

    /** Delta Spark's name for {@link #remove(long)}. */
    default RemoveFile removeWithTimestamp(long timestamp) {
        return remove(timestamp);
    }

    /** Delta Spark's name for {@link #remove(long, boolean)}. */
    default RemoveFile removeWithTimestamp(long timestamp, boolean dataChange) {
        return remove(timestamp, dataChange);
    }

    /**
     * This file as the start of a new add, such as that of a new deletion vector, a restore or a clone. It lacks the
     * fields that speak of this add alone: those marked {@code @NotInSuccessor}, and an unknown {@code backReference}.
     * An add that only restates a live file, with no remove beside it, keeps them and does not need this.
     */
    default AddFile successor() {
        return FileActions.successor((AddFile) this);
    }

    /** Like {@link #removeRows(DeletionVectorDescriptor, boolean, boolean)}, as a data change. */
    default RowRemoval removeRows(DeletionVectorDescriptor deletionVector, boolean updateStats) {
        return removeRows(deletionVector, updateStats, true);
    }

    /**
     * The add and the remove that give this file a new deletion vector.
     *
     * @param deletionVector all deleted rows: it replaces the old vector, so the caller merges the two
     * @param updateStats whether to mark the bounds as no longer tight, which a commit requires
     * @param dataChange the {@code dataChange} of both actions
     * @throws DeltaLogException if the vector deletes fewer rows than the old one, or a row that the file lacks
     */
    default RowRemoval removeRows(DeletionVectorDescriptor deletionVector, boolean updateStats, boolean dataChange) {
        return FileActions.removeRows((AddFile) this, deletionVector, updateStats, dataChange);
    }

    /** What the builder has besides its generated methods. */
    interface Builder extends AddFileMapSetters {}
}
