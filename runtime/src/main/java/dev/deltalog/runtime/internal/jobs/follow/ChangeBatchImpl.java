package dev.deltalog.runtime.internal.jobs.follow;

import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.runtime.follow.ChangeBatch;
import dev.deltalog.runtime.follow.FileChange;
import dev.deltalog.runtime.follow.FollowOffset;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A batch, with the version that it ends in. */
public final class ChangeBatchImpl extends ChangeBatch {
    private final VersionHeader header;

    private final List<FileChange> changes;

    private final boolean isSnapshot;

    private final FollowOffset nextOffset;

    public ChangeBatchImpl(
            VersionHeader header, List<FileChange> changes, boolean isSnapshot, FollowOffset nextOffset) {
        this.header = header;
        this.changes = List.copyOf(changes);
        this.isSnapshot = isSnapshot;
        this.nextOffset = nextOffset;
    }

    @Override
    public boolean isEmpty() {
        return changes.isEmpty();
    }

    @Override
    public List<FileChange> getChanges() {
        return changes;
    }

    @Override
    public FollowOffset getNextOffset() {
        return nextOffset;
    }

    @Override
    public boolean isSnapshot() {
        return isSnapshot;
    }

    @Override
    public long getVersion() {
        return header.version();
    }

    @Override
    public boolean completesVersion() {
        return nextOffset.getVersion() > getVersion();
    }

    @Override
    public Optional<Instant> getTimestamp() {
        return header.timestamp();
    }

    @Override
    public Protocol getProtocol() {
        return header.definition().protocol();
    }

    @Override
    public Metadata getMetadata() {
        return header.definition().metadata();
    }

    @Override
    public String toString() {
        return "ChangeBatch{" + changes.size() + " changes, up to version " + getVersion() + "}";
    }
}
