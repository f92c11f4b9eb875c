package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.internal.checkpoint.AddQuery;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.paths.FileKeySet;
import java.util.BitSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds the adds of a plan's commits that are live, whatever the filter. It reconciles the commits once, and only as far back
 * as it is asked to. It keeps their keys and a bit for each line, but no action. Thread-safe.
 */
final class LiveCommitLines {
    /** So many files are read side by side at least. Later steps grow with what has been read. */
    private static final int FIRST_STEP = 8;

    record InFile(CommitFileReader reader, BitSet live) {}

    private final TableContext table;
    private final ReplayPlan plan;
    private final NavigableMap<Long, InFile> byLastVersion = new TreeMap<>();
    private FileKeySet decided;
    private int filesRead;

    LiveCommitLines(TableContext table, ReplayPlan plan) {
        this.table = table;
        this.decided = new FileKeySet(table.budget());
        this.plan = plan;
    }

    /** The newest commit file that has a live add and does not go beyond the version. */
    synchronized @Nullable InFile atOrBefore(long version) {
        int files = plan.segment().commitFiles().size();
        while (byLastVersion.floorKey(version) == null && filesRead < files) {
            readUpTo(Math.min(files, filesRead + Math.max(FIRST_STEP, filesRead / 2)));
        }
        Map.Entry<Long, InFile> found = byLastVersion.floorEntry(version);
        return found == null ? null : found.getValue();
    }

    /** The files that any of the commits adds or removes. The set no longer changes. */
    synchronized FileKeySet superseded() {
        readUpTo(plan.segment().commitFiles().size());
        return decided;
    }

    private void readUpTo(int files) {
        FileSelection<AddFile> selection = new FileSelection.LiveFiles(AddQuery.ALL);
        // A damaged compaction is replaced while it is read, so the files need not be those of the segment.
        Map<StoredFile, InFile> opened = new ConcurrentHashMap<>();
        Batches<KeyedActionReader.KeyedAction<AddFile>> actions = plan.commits()
                .part(filesRead, files)
                .read(reader -> {
                    opened.put(reader.commitFile().file(), new InFile(reader, new BitSet()));
                    return KeyedActionReader.of(reader, selection, table.fileKeys());
                });
        boolean whole = false;
        try {
            Cursors.forEach(actions, keyed -> {
                if (keyed.decide(decided, selection) != null) {
                    Objects.requireNonNull(opened.get(keyed.file())).live().set(keyed.position());
                }
            });
            whole = true;
        } finally {
            if (!whole) {
                // The keys of a step that failed halfway would hide its own files when it is tried again.
                decided = new FileKeySet(table.budget());
                byLastVersion.clear();
                filesRead = 0;
            }
        }
        opened.values().stream()
                .filter(lines -> !lines.live().isEmpty())
                .forEach(lines -> byLastVersion.put(lines.reader().commitFile().lastVersion(), lines));
        filesRead = files;
    }
}
