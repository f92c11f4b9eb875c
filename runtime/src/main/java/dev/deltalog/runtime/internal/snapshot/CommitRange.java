package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.model.CommitInfo;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.io.concurrent.HeapShare;
import dev.deltalog.runtime.internal.io.concurrent.Lazy;
import dev.deltalog.runtime.internal.io.concurrent.Source;
import dev.deltalog.runtime.internal.log.CommitChain;
import dev.deltalog.runtime.internal.log.CommitFile;
import dev.deltalog.runtime.internal.log.JsonLogFiles;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.LogSegment;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.log.UnusableFiles;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The commits and compactions after a checkpoint, read newest first and in parallel. */
final class CommitRange {

    private static final long MAX_RETAINED_FILE_BYTES = 256 << 10;

    // On local disk, handing a small commit to another thread costs more than reading it.
    private static final long TASK_BYTES = 256 << 10;

    private final TableContext table;
    private final List<CommitFileReader> newestFirst;
    private final @Nullable TableIdentity identity;

    private CommitRange(TableContext table, List<CommitFileReader> newestFirst, @Nullable TableIdentity identity) {
        this.table = table;
        this.newestFirst = newestFirst;
        this.identity = identity;
    }

    /** Creates a range from files given oldest first. It reuses the files that the shared ranges have decoded. */
    static CommitRange of(TableContext table, List<CommitFile> commitFiles, CommitRange... shared) {
        IdentityHashMap<StoredFile, CommitFileReader> known = new IdentityHashMap<>();
        for (CommitRange range : shared) {
            range.newestFirst.forEach(reader -> known.put(reader.commitFile().file(), reader));
        }
        List<CommitFileReader> readers = new ArrayList<>(commitFiles.size());
        long retainedBytes = 0;
        for (int i = commitFiles.size() - 1; i >= 0; i--) {
            CommitFile commitFile = commitFiles.get(i);
            long size = commitFile.file().size();
            boolean retains = size <= MAX_RETAINED_FILE_BYTES
                    && retainedBytes + size <= table.budget().bytes(HeapShare.KEPT_COMMITS);
            retainedBytes += retains ? size : 0;
            CommitFileReader reader = known.get(commitFile.file());
            readers.add(
                    reader != null && reader.retains() == retains
                            ? reader
                            : new CommitFileReader(table.storage(), commitFile, retains));
        }
        return new CommitRange(table, readers, null);
    }

    /** Spares the reading of the commits that are known, by version. */
    void learn(Map<Long, KnownCommit> known) {
        for (CommitFileReader reader : newestFirst) {
            KnownCommit commit = known.get(reader.commitFile().lastVersion());
            if (commit != null && !reader.commitFile().isCompaction()) {
                reader.learn(commit);
            }
        }
    }

    /** The {@code commitInfo} of the segment's version, on demand. It shares what this range reads of that commit. */
    Lazy<Optional<CommitInfo>> commitInfo(LogSegment segment) {
        StoredFile commit = segment.commit();
        if (commit == null) {
            return Lazy.of(Optional.empty());
        }
        if (!newestFirst.isEmpty() && newestFirst.get(0).commitFile().file().equals(commit)) {
            return new Lazy<>(newestFirst.get(0)::commitInfo);
        }
        Storage storage = table.storage();
        return new Lazy<>(() -> JsonLogFiles.commitInfo(storage, commit));
    }

    /** Returns the part of this range that is newer than the version. */
    CommitRange after(long version) {
        int count = 0;
        while (count < newestFirst.size() && newestFirst.get(count).commitFile().lastVersion() > version) {
            count++;
        }
        return new CommitRange(table, newestFirst.subList(0, count), identity);
    }

    /** Returns a run of this range's files, which are counted from the newest. */
    CommitRange part(int from, int to) {
        return new CommitRange(table, newestFirst.subList(from, to), identity);
    }

    /** Returns a copy that checks, whenever it lists the log again, that the table has not been recreated. */
    CommitRange belongingTo(@Nullable TableIdentity owner) {
        return new CommitRange(table, newestFirst, owner);
    }

    /** The names of the unknown actions that reads of this range have met, in a set that the caller may change. */
    Set<String> unknownActions() {
        Set<String> names = new TreeSet<>();
        newestFirst.forEach(reader -> names.addAll(reader.unknownActions()));
        return names;
    }

    /** Whether the range can be read without a call to the store. */
    boolean isInMemory() {
        for (CommitFileReader reader : newestFirst) {
            if (!reader.isInMemory()) {
                return false;
            }
        }
        return true;
    }

    /**
     * Reads each file with the function, newest first. If a compaction is damaged, the files that cover the same
     * versions are read instead. For that to work, the function must find any damage before it returns.
     */
    <T> Batches<T> read(Function<CommitFileReader, Batches<T>> open) {
        List<Source<T>> sources = new ArrayList<>();
        int start = 0;
        long bytes = 0;
        for (int i = 0; i < newestFirst.size(); i++) {
            CommitFileReader reader = newestFirst.get(i);
            bytes += reader.commitFile().file().size();
            boolean waitsOnNetwork = table.storage().isRemote() && !reader.isInMemory();
            if (waitsOnNetwork || bytes >= TASK_BYTES || i == newestFirst.size() - 1) {
                sources.add(task(newestFirst.subList(start, i + 1), bytes, open));
                start = i + 1;
                bytes = 0;
            }
        }
        return table.workers().inOrder(sources);
    }

    private <T> Source<T> task(
            List<CommitFileReader> readers, long bytes, Function<CommitFileReader, Batches<T>> open) {
        long maxWholeBytes = table.budget().bytes(HeapShare.WHOLE_COMMIT);
        return new Source<>(2 * Math.min(bytes, maxWholeBytes), () -> {
            Batches<T> batches = Cursors.concat(readers, reader -> openOrSubstitute(reader, open, UnusableFiles.NONE));
            return bytes > maxWholeBytes ? batches : Cursors.of(Cursors.toList(batches));
        });
    }

    private <T> Batches<T> openOrSubstitute(
            CommitFileReader reader, Function<CommitFileReader, Batches<T>> open, UnusableFiles earlier) {
        try {
            return open.apply(reader);
        } catch (CorruptLogException e) {
            CommitFile commitFile = reader.commitFile();
            if (!commitFile.isCompaction()) {
                throw e;
            }
            UnusableFiles unusable = earlier.and(table, commitFile.file(), e);
            LogListing listing = LogListing.between(table, commitFile.firstVersion(), commitFile.lastVersion());
            List<CommitFile> replacements =
                    CommitChain.cover(table, listing, commitFile.firstVersion(), commitFile.lastVersion(), unusable);
            if (identity != null) {
                identity.check();
            }
            return Cursors.concat(
                    of(table, replacements).newestFirst, substitute -> openOrSubstitute(substitute, open, unusable));
        }
    }
}
