package dev.deltalog.runtime.internal.jobs.unity.messages;

import dev.deltalog.generator.WireType;
import org.immutables.value.Value;

/** Demands that a name still belongs to the same table. */
@Value.Immutable
@WireType
public interface TableRequirementSchema {
    String getType();

    String getUuid();
}
