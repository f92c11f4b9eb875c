package dev.deltalog.runtime.internal.jobs.unity.messages;

import dev.deltalog.generator.WireName;
import dev.deltalog.generator.WireType;
import dev.deltalog.model.StringMap;
import org.immutables.value.Value;

/** Sets some properties, and leaves the others. */
@Value.Immutable
@WireType
@WireName("set-properties")
public non-sealed interface SetPropertiesSchema extends TableUpdate {
    StringMap getUpdates();
}
