package dev.deltalog.runtime.internal.jobs.unity.messages;

import dev.deltalog.generator.WireName;
import dev.deltalog.generator.WireType;
import org.immutables.value.Value;

/** Replaces the protocol. */
@Value.Immutable
@WireType
@WireName("set-protocol")
public non-sealed interface SetProtocolSchema extends TableUpdate {
    ProtocolEntry getProtocol();
}
