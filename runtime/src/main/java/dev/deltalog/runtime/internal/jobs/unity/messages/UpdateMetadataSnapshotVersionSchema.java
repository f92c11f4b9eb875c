package dev.deltalog.runtime.internal.jobs.unity.messages;

import dev.deltalog.generator.WireName;
import dev.deltalog.generator.WireType;
import org.immutables.value.Value;

/** Says which version an external table's entry shows. */
@Value.Immutable
@WireType
@WireName("update-metadata-snapshot-version")
public non-sealed interface UpdateMetadataSnapshotVersionSchema extends TableUpdate {
    @WireName("last-commit-version")
    long getLastCommitVersion();

    @WireName("last-commit-timestamp-ms")
    long getLastCommitTimestampMs();
}
