package dev.deltalog.cli.internal.json;

import dev.deltalog.generator.WireType;
import java.util.Optional;
import org.immutables.value.Value;

/** What the clean-up after a commit deleted. */
@Value.Immutable
@WireType
public interface DeletedLogSchema {
    long getNumFiles();

    long getSizeInBytes();

    Optional<Long> getKeptCheckpointVersion();

    Optional<String> getFailure();
}
