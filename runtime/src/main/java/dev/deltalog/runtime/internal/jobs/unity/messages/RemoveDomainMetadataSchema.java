package dev.deltalog.runtime.internal.jobs.unity.messages;

import dev.deltalog.generator.WireName;
import dev.deltalog.generator.WireType;
import java.util.List;
import org.immutables.value.Value;

/** Removes domains. */
@Value.Immutable
@WireType
@WireName("remove-domain-metadata")
public non-sealed interface RemoveDomainMetadataSchema extends TableUpdate {
    List<String> getDomains();
}
