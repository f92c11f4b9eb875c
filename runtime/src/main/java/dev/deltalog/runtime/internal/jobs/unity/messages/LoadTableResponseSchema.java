package dev.deltalog.runtime.internal.jobs.unity.messages;

import dev.deltalog.generator.WireName;
import dev.deltalog.generator.WireType;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/** A table as the catalog has it. */
@Value.Immutable
@WireType
public interface LoadTableResponseSchema {
    TableEntry getMetadata();

    /** The ratified commits that are not known to be published. */
    @Value.Default
    default List<StagedCommitEntry> getCommits() {
        return List.of();
    }

    /** What clients may do to a managed table. A server that does not say allows nothing. */
    @Value.Default
    @WireName("allowed-maintenance-operations")
    default List<String> getAllowedMaintenanceOperations() {
        return List.of();
    }

    /** Present for a managed table. */
    @WireName("latest-table-version")
    Optional<Long> getLatestTableVersion();
}
