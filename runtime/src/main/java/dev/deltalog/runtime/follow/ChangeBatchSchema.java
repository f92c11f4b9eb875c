package dev.deltalog.runtime.follow;

import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.runtime.Result;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/** Some changes of a table, in order, under one protocol and one metadata. It is immutable. */
@Value.Immutable
public abstract sealed class ChangeBatchSchema extends Result permits ChangeBatch {
    /** Whether there are no changes, which means that the follower has caught up. The offset may have moved all the same. */
    public boolean isEmpty() {
        return getChanges().isEmpty();
    }

    /** The changes, oldest first. They may come from several commits. */
    public abstract List<FileChange> getChanges();

    /** Where to go on. Store it together with whatever you made of the changes. */
    public abstract FollowOffset getNextOffset();

    /** Whether the changes are files of the snapshot that the follower began with. Those never share a batch with a commit's. */
    public abstract boolean isSnapshot();

    /** The newest version that the batch reaches into. */
    public abstract long getVersion();

    /** Whether nothing of {@link #getVersion} is left, so that the batches so far add up to exactly that version. */
    public boolean completesVersion() {
        return getNextOffset().getVersion() > getVersion();
    }

    /** When that version was committed. Empty if only a checkpoint of it survives. */
    public abstract Optional<Instant> getTimestamp();

    /** The protocol that is in force for every change of the batch. */
    public abstract Protocol getProtocol();

    /** The metadata that is in force for every change of the batch. */
    public abstract Metadata getMetadata();

    @Override
    public String toString() {
        return "ChangeBatch{" + getChanges().size() + " changes, up to version " + getVersion() + "}";
    }
}
