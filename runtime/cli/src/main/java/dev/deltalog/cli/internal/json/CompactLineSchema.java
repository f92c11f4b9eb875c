package dev.deltalog.cli.internal.json;

import dev.deltalog.generator.WireName;
import dev.deltalog.generator.WireType;
import java.util.List;
import org.immutables.value.Value;

/** A line of {@code compact}. */
@Value.Immutable
@WireType
public interface CompactLineSchema {
    boolean isApplied();

    long getFrom();

    long getTo();

    String getPath();

    @WireName("new")
    boolean isWritten();

    List<String> getDropped();
}
