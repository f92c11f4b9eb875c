package dev.deltalog.runtime.internal.snapshot.history;

import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.io.concurrent.Lazy;
import dev.deltalog.runtime.internal.log.JsonLogFiles;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One listed commit, read as far as it has been asked for. */
public final class LoggedCommit {
    private final Storage storage;
    private final long version;
    private final StoredFile file;
    private final Supplier<CommitTimes> times;
    private final Lazy<List<SingleAction>> lines;
    private final Lazy<Optional<CommitInfo>> info = new Lazy<>(this::findInfo);

    LoggedCommit(Storage storage, long version, StoredFile file, Supplier<CommitTimes> times) {
        this.storage = storage;
        this.version = version;
        this.file = file;
        this.times = times;
        this.lines = new Lazy<>(() -> List.copyOf(Cursors.toList(JsonLogFiles.actions(storage, file))));
    }

    public long version() {
        return version;
    }

    public StoredFile file() {
        return file;
    }

    public long millis() {
        return times.get().of(version, file, info);
    }

    public Optional<CommitInfo> info() {
        return info.get();
    }

    public List<SingleAction> lines() {
        return lines.get();
    }

    /** The lines, without holding them if they are not held already. */
    public Stream<SingleAction> streamLines() {
        return lines.ifComputed()
                .map(List::stream)
                .orElseGet(() -> Cursors.stream(JsonLogFiles.actions(storage, file)));
    }

    private Optional<CommitInfo> findInfo() {
        return lines.ifComputed().isPresent()
                ? lines().stream()
                        .flatMap(line -> line.getCommitInfo().stream())
                        .findFirst()
                : JsonLogFiles.commitInfo(storage, file);
    }
}
