package dev.deltalog.runtime.internal.jobs.unity.messages;

import dev.deltalog.generator.WireName;
import dev.deltalog.generator.WireType;
import org.immutables.value.Value;

/** Replaces the description. */
@Value.Immutable
@WireType
@WireName("set-table-comment")
public non-sealed interface SetTableCommentSchema extends TableUpdate {
    String getComment();
}
