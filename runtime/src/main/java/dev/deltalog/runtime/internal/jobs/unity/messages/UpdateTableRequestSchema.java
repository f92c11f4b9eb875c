package dev.deltalog.runtime.internal.jobs.unity.messages;

import dev.deltalog.generator.WireType;
import java.util.List;
import org.immutables.value.Value;

/** Changes that apply together or not at all. */
@Value.Immutable
@WireType
public interface UpdateTableRequestSchema {
    List<TableRequirement> getRequirements();

    List<TableUpdate> getUpdates();
}
