package dev.deltalog.model;

import dev.deltalog.generator.WireIgnore;
import dev.deltalog.generator.WireType;
import dev.deltalog.model.internal.json.DeletionVectorDescriptorJson;
import java.util.Optional;
import org.immutables.value.Value;

/** Says where to find the set of a data file's rows that are deleted. */
@Value.Immutable
@WireType
@DeletionVectorDescriptorJson.Binding
public sealed interface DeletionVectorDescriptorSchema extends Extensible permits DeletionVectorDescriptor {
    /** {@code u} for a file named by a UUID, {@code p} for a file at an absolute path, {@code i} for inline. */
    String getStorageType();

    /** By storage type: a prefix and a Z85-encoded UUID, the path, or the Z85-encoded vector itself. */
    String getPathOrInlineDv();

    /** Where the vector starts in its file, in bytes. Absent when inline. */
    Optional<Integer> getOffset();

    /** The length of the serialized vector in bytes, before any Z85 encoding. */
    int getSizeInBytes();

    /** How many rows it deletes. */
    long getCardinality();

    /**
     * The highest deleted row index, if the vector's creator supplied it. It is never logged, and does not count in
     * {@code equals}.
     */
    @WireIgnore
    @Value.Auxiliary
    Optional<Long> getMaxRowIndex();

    /** The id that distinguishes this vector from others for the same data file. */
    default String uniqueId() {
        String id = getStorageType() + getPathOrInlineDv();
        return getOffset().isPresent() ? id + "@" + getOffset().get() : id;
    }
}
