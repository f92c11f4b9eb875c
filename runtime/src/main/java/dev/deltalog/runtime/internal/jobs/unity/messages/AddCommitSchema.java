package dev.deltalog.runtime.internal.jobs.unity.messages;

import dev.deltalog.generator.WireName;
import dev.deltalog.generator.WireType;
import org.immutables.value.Value;

/** Proposes a staged commit. */
@Value.Immutable
@WireType
@WireName("add-commit")
public non-sealed interface AddCommitSchema extends TableUpdate {
    StagedCommitEntry getCommit();
}
