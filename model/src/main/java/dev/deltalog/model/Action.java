package dev.deltalog.model;

import dev.deltalog.model.internal.json.ActionKind;
import dev.deltalog.model.internal.json.Enveloped;
import dev.deltalog.model.internal.json.WireForm;
import java.io.Serializable;

/**
 * One change to a table, or one fact about it. The protocol gains actions over time, so a {@code switch} over this type
 * needs a default branch.
 */
@WireForm(ValueForms.OfAction.class)
@Enveloped
public sealed interface Action extends Serializable
        permits FileAction,
                MetadataSchema,
                ProtocolSchema,
                SetTransactionSchema,
                CommitInfoSchema,
                DomainMetadataSchema,
                SidecarFileSchema,
                CheckpointMetadataSchema,
                UnknownAction {

    /** This action in the envelope that makes it a line of the log. {@link SingleAction#unwrap} is the inverse. */
    default SingleAction wrap() {
        return ActionKind.wrap(this);
    }
}
