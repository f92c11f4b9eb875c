package dev.deltalog.runtime.internal.jobs.unity.messages;

import dev.deltalog.generator.WireName;
import dev.deltalog.generator.WireType;
import org.immutables.value.Value;

/** Reports that every commit up to a version is published. */
@Value.Immutable
@WireType
@WireName("set-latest-backfilled-version")
public non-sealed interface SetLatestBackfilledVersionSchema extends TableUpdate {
    @WireName("latest-published-version")
    long getLatestPublishedVersion();
}
