package dev.deltalog.runtime.internal.jobs.unity.messages;

import dev.deltalog.generator.WireName;
import dev.deltalog.generator.WireType;
import dev.deltalog.model.StringMap;
import java.util.Optional;
import org.immutables.value.Value;

/** The parts of a table's entry that the log cannot tell. */
@Value.Immutable
@WireType
public interface TableEntrySchema {
    @WireName("table-uuid")
    String getTableUuid();

    String getLocation();

    /** Those of the log, and others that the server derives. */
    @Value.Default
    default StringMap getProperties() {
        return StringMap.of();
    }

    /** The version whose definition the entry shows. */
    @WireName("last-commit-version")
    Optional<Long> getLastCommitVersion();
}
