package dev.deltalog.runtime.internal.jobs.unity.messages;

import dev.deltalog.generator.WireType;
import org.immutables.value.Value;

/** Asks for the id and the location of a new managed table. */
@Value.Immutable
@WireType
public interface StagingTableRequestSchema {
    String getName();
}
