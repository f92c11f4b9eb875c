package dev.deltalog.cli.internal.json;

import dev.deltalog.generator.WireName;
import dev.deltalog.generator.WireType;
import java.util.List;
import org.immutables.value.Value;

/** A line of {@code checkpoint}. */
@Value.Immutable
@WireType
public interface CheckpointLineSchema {
    long getVersion();

    String getPath();

    List<String> getSidecars();

    long getNumActions();

    long getNumFiles();

    long getSizeInBytes();

    @WireName("new")
    boolean isWritten();

    List<String> getDropped();
}
