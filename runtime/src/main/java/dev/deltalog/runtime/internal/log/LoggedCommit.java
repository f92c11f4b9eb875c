package dev.deltalog.runtime.internal.log;

import dev.deltalog.model.Action;
import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.Commit;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.io.concurrent.HeapShare;
import dev.deltalog.runtime.internal.io.concurrent.Lazy;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** One commit file, read as far as it has been asked for. Whatever reads a commit as it was logged does so through this. */
public final class LoggedCommit extends Commit {
    private final Storage storage;
    private final long version;
    private final StoredFile file;
    private final ToLongFunction<LoggedCommit> time;
    private final Lazy<List<SingleAction>> held = new Lazy<>(() -> List.copyOf(Cursors.toList(read())));
    private final Lazy<Optional<CommitInfo>> info = new Lazy<>(this::findInfo);

    /** A commit that goes by the time of its file. */
    public LoggedCommit(Storage storage, long version, StoredFile file) {
        this(storage, version, file, commit -> file.modificationTime());
    }

    private LoggedCommit(Storage storage, long version, StoredFile file, ToLongFunction<LoggedCommit> time) {
        this.storage = storage;
        this.version = version;
        this.file = file;
        this.time = time;
    }

    /** The commit with its time as time travel has it, which depends on the table and on earlier commits. */
    public LoggedCommit timedBy(ToLongFunction<LoggedCommit> millis) {
        return new LoggedCommit(storage, version, file, millis);
    }

    public StoredFile file() {
        return file;
    }

    @Override
    public long getVersion() {
        return version;
    }

    @Override
    public Instant getTimestamp() {
        return Instant.ofEpochMilli(time.applyAsLong(this));
    }

    @Override
    public Optional<CommitInfo> getCommitInfo() {
        return info.get();
    }

    @Override
    public List<Action> getActions() {
        return held.get().stream().map(SingleAction::unwrap).toList();
    }

    @Override
    public Stream<SingleAction> lines() {
        return held.ifComputed().map(List::stream).orElseGet(() -> Cursors.stream(read()));
    }

    /** Reads the lines from the store, and holds none. */
    public Batches<SingleAction> read() {
        return JsonLogFiles.actions(storage, file);
    }

    /** Reads the lines now and holds them, unless the file exceeds its share of the heap. */
    public void holdIfSmall() {
        if (file.size() <= storage.budget().bytes(HeapShare.HELD_COMMIT)) {
            held.get();
        } else {
            storage.budget().overflowed(HeapShare.HELD_COMMIT);
        }
    }

    private Optional<CommitInfo> findInfo() {
        return held.ifComputed().isPresent()
                ? lines().flatMap(line -> line.getCommitInfo().stream()).findFirst()
                : JsonLogFiles.commitInfo(storage, file);
    }

    @Override
    public String toString() {
        return "Commit{version " + version + "}";
    }
}
