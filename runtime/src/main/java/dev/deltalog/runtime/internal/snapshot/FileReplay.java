package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.model.FileAction;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.internal.checkpoint.CheckpointPiece;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.io.concurrent.Source;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.paths.FileKey;
import dev.deltalog.runtime.internal.paths.FileKeySet;
import dev.deltalog.runtime.internal.snapshot.KeyedActionReader.Mention;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Streams the newest action of each logical file. Commits are read newest first, so the first mention of a file decides.
 * The checkpoint then supplies the files that no commit mentions. Only the keys from commits are held in memory.
 */
final class FileReplay<T extends FileAction> implements Batches<T> {
    // A piece in progress holds a page or more of each column, and a few batches.
    private static final long PIECE_WEIGHT = 16 << 20;

    private final TableContext table;
    private final FileSelection<T> selection;
    private final FileKeySet decided = new FileKeySet();
    private ReplayPlan plan;
    private Batches<T> phase;
    private boolean inCheckpoint;
    private long givenFromCheckpoint;

    FileReplay(TableContext table, ReplayPlan plan, FileSelection<T> selection) {
        this.table = table;
        this.selection = selection;
        this.plan = plan.readyForFiles();
        this.phase = fromTail();
    }

    @Override
    public @Nullable List<T> next() {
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
            return next();
        }
    }

    @Override
    public void close() {
        phase.close();
    }

    private Batches<T> fromTail() {
        Batches<Mention<T>> mentions =
                plan.tail().read(reader -> KeyedActionReader.of(reader, selection, table.defaultFileSystem()));
        return Cursors.mapBatches(mentions, batch -> {
            List<T> newest = new ArrayList<>(batch.size());
            for (Mention<T> mention : batch) {
                T selected = mention.decide(decided, selection);
                if (selected != null) {
                    newest.add(selected);
                }
            }
            return newest;
        });
    }

    private Batches<T> fromCheckpoint() {
        List<Source<T>> sources = new ArrayList<>();
        for (CheckpointPiece piece : plan.pieces()) {
            sources.add(new Source<>(
                    PIECE_WEIGHT,
                    () -> selection.readUnlessSuperseded(piece, table.storage(), decided, table.defaultFileSystem())));
        }
        return table.workers().interleaved(sources);
    }

    // Damage deep inside a checkpoint shows only after some of its files were given out. They must not come again.
    private void continueWithoutCheckpoint(CorruptLogException cause) {
        phase.close();
        plan.abandonCheckpoint(cause);
        keysGivenFromCheckpoint().forEach(decided::add);
        plan = plan.readyForFiles();
        phase = fromTail();
        inCheckpoint = false;
        givenFromCheckpoint = 0;
    }

    // The order of a read is repeatable, so reading as many files again finds the same ones.
    private List<FileKey> keysGivenFromCheckpoint() {
        List<FileKey> keys = new ArrayList<>();
        try (Batches<T> again = fromCheckpoint()) {
            while (keys.size() < givenFromCheckpoint) {
                List<T> batch = again.next();
                if (batch == null) {
                    throw new CorruptLogException("a checkpoint of " + table.root() + " changed while it was read");
                }
                batch.forEach(action -> keys.add(FileKey.of(action, table.defaultFileSystem())));
            }
        }
        return keys;
    }
}
