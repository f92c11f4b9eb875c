package dev.deltalog.runtime.internal.jobs.unity.messages;

import dev.deltalog.generator.WireName;
import dev.deltalog.generator.WireType;
import dev.deltalog.model.StringMap;
import org.immutables.value.Value;

/** Where a new managed table goes, and what its first commit must have. */
@Value.Immutable
@WireType
public interface StagingTableResponseSchema {
    @WireName("table-id")
    String getTableId();

    String getLocation();

    @WireName("required-protocol")
    ProtocolEntry getRequiredProtocol();

    /** A null value is for the writer to choose. */
    @WireName("required-properties")
    StringMap getRequiredProperties();
}
