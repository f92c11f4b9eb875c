package dev.deltalog.runtime.internal.jobs.unity.messages;

import dev.deltalog.generator.WireName;
import dev.deltalog.generator.WireType;
import java.util.List;
import org.immutables.value.Value;

/** Replaces the partition columns. */
@Value.Immutable
@WireType
@WireName("set-partition-columns")
public non-sealed interface SetPartitionColumnsSchema extends TableUpdate {
    @WireName("partition-columns")
    List<String> getPartitionColumns();
}
