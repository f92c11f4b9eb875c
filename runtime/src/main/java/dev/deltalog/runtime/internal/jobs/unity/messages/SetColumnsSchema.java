package dev.deltalog.runtime.internal.jobs.unity.messages;

import dev.deltalog.generator.WireName;
import dev.deltalog.generator.WireType;
import dev.deltalog.model.JsonObject;
import org.immutables.value.Value;

/** Replaces the schema. */
@Value.Immutable
@WireType
@WireName("set-columns")
public non-sealed interface SetColumnsSchema extends TableUpdate {
    JsonObject getColumns();
}
