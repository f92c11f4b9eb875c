package dev.deltalog.model;

import dev.deltalog.generator.WireType;
import dev.deltalog.model.internal.json.SingleActionJson;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/**
 * One line of a commit, or one row of a checkpoint: an envelope around at most one known action. Actions that this model
 * does not know are its {@linkplain #getUnknownFields() unknown fields}.
 */
@Value.Immutable
@WireType(oneOf = true)
@SingleActionJson.Binding
public sealed interface SingleActionSchema extends Extensible permits SingleAction {
    /** A file joins the table. */
    Optional<AddFile> getAdd();

    /** A file leaves the table. */
    Optional<RemoveFile> getRemove();

    /** The schema, partitioning or properties change. */
    Optional<Metadata> getMetaData();

    /** What clients must implement changes. */
    Optional<Protocol> getProtocol();

    /** An application records its progress. */
    Optional<SetTransaction> getTxn();

    /** A file of change data belongs to this commit. */
    Optional<AddCDCFile> getCdc();

    /** Who made this commit, when and how. */
    Optional<CommitInfo> getCommitInfo();

    /** A named configuration is set or removed. */
    Optional<DomainMetadata> getDomainMetadata();

    /** A file holds some of this checkpoint's actions. */
    Optional<SidecarFile> getSidecar();

    /** This is a V2 checkpoint. */
    Optional<CheckpointMetadata> getCheckpointMetadata();

    /** Refuses two known actions in one line, as other readers would drop one. Every instance has passed this. */
    @Value.Check
    default void checkInvariants() {
        if (SingleActionJson.presentCount(this) > 1) {
            List<Object> actions = SingleActionJson.presentValues(this);
            throw new DeltaLogException(
                    "one line holds two actions, " + actions.get(0).getClass().getSimpleName() + " and "
                            + actions.get(1).getClass().getSimpleName() + ": give each its own line");
        }
    }

    /**
     * The action inside. If the line holds none that this model knows, the result is of no public type, and its
     * {@link Action#wrap} gives this line back.
     */
    default Action unwrap() {
        List<Object> actions = SingleActionJson.presentValues(this);
        return actions.isEmpty() ? new UnknownAction((SingleAction) this) : (Action) actions.get(0);
    }
}
