package dev.deltalog.cli.internal.json;

import dev.deltalog.generator.WireName;
import dev.deltalog.generator.WireType;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/** A line of {@code checkpoint}. */
@Value.Immutable
@WireType
public interface CheckpointLineSchema {
    boolean isApplied();

    long getVersion();

    Optional<String> getPath();

    List<String> getSidecars();

    Optional<Long> getNumActions();

    Optional<Long> getNumFiles();

    Optional<Long> getSizeInBytes();

    @WireName("new")
    boolean isWritten();

    List<String> getDropped();
}
