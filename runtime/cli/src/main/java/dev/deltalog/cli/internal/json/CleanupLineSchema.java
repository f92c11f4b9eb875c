package dev.deltalog.cli.internal.json;

import dev.deltalog.generator.WireType;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/** A line of {@code cleanup}. */
@Value.Immutable
@WireType
public interface CleanupLineSchema {
    boolean isApplied();

    List<String> getFiles();

    long getSizeInBytes();

    Optional<Long> getKeptCheckpointVersion();

    Optional<String> getSkipReason();
}
