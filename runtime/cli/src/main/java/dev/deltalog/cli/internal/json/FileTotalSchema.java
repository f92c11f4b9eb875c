package dev.deltalog.cli.internal.json;

import dev.deltalog.generator.WireType;
import dev.deltalog.model.StringMap;
import java.util.Optional;
import org.immutables.value.Value;

/** The files of one partition, or of one range of sizes. */
@Value.Immutable
@WireType
public interface FileTotalSchema {
    Optional<StringMap> getPartitionValues();

    Optional<Long> getFromBytes();

    long getNumFiles();

    long getSizeInBytes();
}
