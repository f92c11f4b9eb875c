package dev.deltalog.runtime.internal.jobs.unity.messages;

import dev.deltalog.generator.WireType;

/** One change of a table. A request has at most one of each kind. */
@WireType(discriminator = "action")
public sealed interface TableUpdate
        permits AddCommitSchema,
                SetLatestBackfilledVersionSchema,
                SetProtocolSchema,
                SetColumnsSchema,
                SetPartitionColumnsSchema,
                SetTableCommentSchema,
                SetPropertiesSchema,
                RemovePropertiesSchema,
                SetDomainMetadataSchema,
                RemoveDomainMetadataSchema,
                UpdateMetadataSnapshotVersionSchema {}
