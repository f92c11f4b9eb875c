package dev.deltalog.runtime.internal.jobs.follow;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Metadata;
import dev.deltalog.runtime.follow.FileChange;
import dev.deltalog.runtime.follow.FollowOffset;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The changes of a snapshot or a commit, and how far a follower has come in them. */
final class OpenVersion implements AutoCloseable {
    private final VersionHeader header;
    private final boolean isSnapshot;
    private final ChangeSelection.Wanted wanted;
    private final Peeking<Optional<FileChange>> changes;
    private final Stream<Optional<FileChange>> source;
    private long position;

    OpenVersion(
            VersionHeader header,
            FollowOffset start,
            ChangeSelection.Wanted wanted,
            Stream<Optional<FileChange>> changes,
            Runnable release) {
        this.header = header;
        this.isSnapshot = start.isInSnapshot();
        this.wanted = wanted;
        this.source = changes.onClose(release);
        this.changes = new Peeking<>(source.iterator());
        while (position < start.getPosition()) {
            if (!this.changes.hasNext()) {
                throw new DeltaLogException("the offset " + start + " does not fit the log: version " + header.version()
                        + " has only " + position + " changes");
            }
            advance();
        }
    }

    VersionHeader header() {
        return header;
    }

    boolean isSnapshot() {
        return isSnapshot;
    }

    /** Moves to the next change that is wanted, and not past it. Null at the end. */
    @Nullable
    FileChange peek() {
        for (; changes.hasNext(); advance()) {
            Optional<FileChange> change = changes.peek().flatMap(wanted::partOf);
            if (change.isPresent()) {
                return change.get();
            }
        }
        return null;
    }

    void advance() {
        changes.next();
        position++;
    }

    FollowOffset offset() {
        Metadata metadata = header.definition().metadata();
        return changes.hasNext()
                ? new FollowOffset(metadata.getId(), header.version(), position, isSnapshot)
                : Baselines.beforeCommit(metadata, header.version() + 1);
    }

    @Override
    public void close() {
        source.close();
    }
}
