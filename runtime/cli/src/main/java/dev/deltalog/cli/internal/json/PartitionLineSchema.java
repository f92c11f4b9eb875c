package dev.deltalog.cli.internal.json;

import dev.deltalog.generator.WireType;
import dev.deltalog.model.StringMap;
import java.util.Optional;
import org.immutables.value.Value;

/** A line of {@code partitions}. */
@Value.Immutable
@WireType
public interface PartitionLineSchema {
    StringMap getPartitionValues();

    long getNumFiles();

    long getSizeInBytes();

    Optional<Long> getNumLogicalRecords();
}
