package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.FileAction;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.internal.checkpoint.CheckpointSlice;
import dev.deltalog.runtime.internal.checkpoint.VersionFiles;
import dev.deltalog.runtime.internal.checksum.FileSums;
import dev.deltalog.runtime.internal.checksum.SumsByVersion;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.io.concurrent.Source;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.paths.FileKey;
import dev.deltalog.runtime.internal.paths.FileKeySet;
import dev.deltalog.runtime.internal.snapshot.KeyedActionReader.KeyedAction;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Streams the newest action of each logical file. Commits are read newest first, so the first action found for a file
 * is the one that counts. The checkpoint then supplies the files that no commit adds or removes. Only the keys from the
 * commits are held in memory.
 */
final class FileReplay<T extends FileAction> implements Batches<T> {
    private final TableContext table;
    private final FileSelection<T> selection;
    private final FileKeySet decided;
    private ReplayPlan plan;
    private Batches<T> phase;
    private boolean inCheckpoint;
    private long givenFromCheckpoint;
    private @Nullable SumsByVersion sums;
    private FileSums given = FileSums.ZERO;

    FileReplay(TableContext table, ReplayPlan plan, FileSelection<T> selection) {
        this(table, plan, selection, false);
    }

    /** A replay that counts must select every live file. */
    FileReplay(TableContext table, ReplayPlan plan, FileSelection<T> selection, boolean counts) {
        this.sums = counts ? new SumsByVersion() : null;
        this.table = table;
        this.decided = new FileKeySet(table.budget());
        this.selection = selection;
        this.plan = plan.readyForFiles(selection.filter());
        this.phase = fromCommits();
    }

    /** The same replay, for a caller that reads the checkpoint itself. The plan must be ready for files. */
    static VersionFiles apartFromCheckpoint(
            TableContext table, ReplayPlan plan, FileSelection<FileAction> selection, @Nullable SumsByVersion sums) {
        FileKeySet decided = new FileKeySet(table.budget());
        Predicate<FileAction> stillHolds = action -> selection.pick(action) != null
                && (decided.isEmpty() || !FileSelection.isSuperseded(action, decided, table.fileKeys(), sums));
        return new VersionFiles(
                () -> fromCommits(table, plan, selection, decided, sums),
                plan.tryCheckpoint(open -> new VersionFiles.Base(open, stillHolds, plan::abandonCheckpoint))
                        .orElse(null),
                sums);
    }

    @Override
    public @Nullable List<T> next() {
        List<T> batch = read();
        if (sums != null && batch != null) {
            FileSums sum = given;
            for (T action : batch) {
                sum = sum.plus(FileSums.of((AddFile) action));
            }
            given = sum;
        }
        return batch;
    }

    /** What a replay that counts has found, once it has ended. */
    FileCount count() {
        return new FileCount(given, Objects.requireNonNull(sums));
    }

    private @Nullable List<T> read() {
        if (!inCheckpoint) {
            List<T> batch = phase.next();
            if (batch != null) {
                return batch;
            }
            phase.close();
            phase = fromCheckpoint();
            inCheckpoint = true;
        }
        try {
            List<T> batch = phase.next();
            givenFromCheckpoint += batch == null ? 0 : batch.size();
            return batch;
        } catch (CorruptLogException e) {
            continueWithoutCheckpoint(e);
            return read();
        }
    }

    @Override
    public void close() {
        phase.close();
    }

    private Batches<T> fromCommits() {
        return fromCommits(table, plan, selection, decided, sums);
    }

    /** The newest action of each file that the plan's commits name. Their keys are added to {@code decided}. */
    static <T extends FileAction> Batches<T> fromCommits(
            TableContext table,
            ReplayPlan plan,
            FileSelection<T> selection,
            FileKeySet decided,
            @Nullable SumsByVersion sums) {
        Batches<KeyedAction<T>> keyedActions =
                plan.commits().read(reader -> KeyedActionReader.withoutPositions(reader, selection, table.fileKeys()));
        return Cursors.mapBatches(keyedActions, batch -> {
            List<T> newest = new ArrayList<>(batch.size());
            for (KeyedAction<T> keyed : batch) {
                if (sums != null) {
                    sums.inCommit(keyed.version(), keyed.key(), keyed.selected());
                }
                T selected = keyed.decide(decided, selection);
                if (selected != null) {
                    newest.add(selected);
                }
            }
            return newest;
        });
    }

    private Batches<T> fromCheckpoint() {
        List<Source<T>> sources = new ArrayList<>();
        for (CheckpointSlice slice : plan.slices(selection.filter())) {
            sources.add(new Source<>(
                    CheckpointSlice.READING_BYTES,
                    () -> selection.readUnlessSuperseded(slice, table.storage(), decided, table.fileKeys(), sums)));
        }
        return table.workers().interleaved(sources);
    }

    // Damage deep inside a checkpoint shows only after some files were returned. Those must not be returned twice.
    private void continueWithoutCheckpoint(CorruptLogException cause) {
        phase.close();
        plan.abandonCheckpoint(cause);
        keysGivenFromCheckpoint().forEach(decided::add);
        plan = plan.readyForFiles(selection.filter());
        sums = sums == null ? null : new SumsByVersion();
        phase = fromCommits();
        inCheckpoint = false;
        givenFromCheckpoint = 0;
    }

    // A checkpoint is always read in the same order, so reading the same number of files again finds the same ones.
    private List<FileKey> keysGivenFromCheckpoint() {
        List<FileKey> keys = new ArrayList<>();
        try (Batches<T> again = fromCheckpoint()) {
            while (keys.size() < givenFromCheckpoint) {
                List<T> batch = again.next();
                if (batch == null) {
                    throw new CorruptLogException("a checkpoint of " + table.root() + " changed while it was read");
                }
                batch.forEach(action -> keys.add(table.fileKeys().of(action)));
            }
        }
        return keys;
    }
}
