package dev.deltalog.runtime.internal.jobs.unity.messages;

import dev.deltalog.generator.WireName;
import dev.deltalog.generator.WireType;
import java.util.List;
import org.immutables.value.Value;

/** Unsets properties. */
@Value.Immutable
@WireType
@WireName("remove-properties")
public non-sealed interface RemovePropertiesSchema extends TableUpdate {
    List<String> getRemovals();
}
