package dev.deltalog.runtime.internal.jobs.unity.messages;

import dev.deltalog.generator.WireName;
import dev.deltalog.generator.WireType;
import dev.deltalog.model.JsonObject;
import java.util.Map;
import org.immutables.value.Value;

/** Sets the configuration of domains, by their names. */
@Value.Immutable
@WireType
@WireName("set-domain-metadata")
public non-sealed interface SetDomainMetadataSchema extends TableUpdate {
    Map<String, JsonObject> getUpdates();
}
