package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.runtime.internal.checkpoint.AddQuery;
import dev.deltalog.runtime.internal.checkpoint.CheckpointPiece;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.paths.FileKey;
import dev.deltalog.runtime.internal.paths.FileKeySet;
import dev.deltalog.runtime.internal.skipping.FileFilter;
import org.jspecify.annotations.Nullable;

/** Which of the reconciled file actions a replay is for. */
interface FileSelection<T extends FileAction> {
    /** The action as it is wanted, or null. */
    @Nullable
    T pick(FileAction action);

    Batches<T> read(CheckpointPiece piece, Storage storage);

    /** Checks an action that was picked, and has proved to be the newest of its file. */
    default void checkSurvivor(T action) {}

    /** What a piece holds, less the files that newer commits have spoken for. */
    default Batches<T> readUnlessSuperseded(
            CheckpointPiece piece, Storage storage, FileKeySet superseded, String defaultFileSystem) {
        return Cursors.mapBatches(read(piece, storage), batch -> {
            if (!superseded.isEmpty()) {
                batch.removeIf(action -> superseded.contains(FileKey.of(action, defaultFileSystem)));
            }
            batch.forEach(this::checkSurvivor);
            return batch;
        });
    }

    record LiveFiles(AddQuery query) implements FileSelection<AddFile> {
        @Override
        public @Nullable AddFile pick(FileAction action) {
            return action instanceof AddFile add ? query.apply(add) : null;
        }

        @Override
        public Batches<AddFile> read(CheckpointPiece piece, Storage storage) {
            return piece.adds(storage, query);
        }

        @Override
        public void checkSurvivor(AddFile add) {
            FileFilter filter = query.filter();
            if (filter != null) {
                filter.checkPartitionValues(add);
            }
        }
    }

    /** Every add and every remove. */
    record Everything() implements FileSelection<FileAction> {
        @Override
        public FileAction pick(FileAction action) {
            return action;
        }

        @Override
        public Batches<FileAction> read(CheckpointPiece piece, Storage storage) {
            return piece.fileActions(storage);
        }
    }

    /** Tombstones of files that were removed at or after the cut-off. */
    record Tombstones(long cutOffMillis) implements FileSelection<RemoveFile> {
        @Override
        public @Nullable RemoveFile pick(FileAction action) {
            return action instanceof RemoveFile remove && !isExpired(remove) ? remove : null;
        }

        @Override
        public Batches<RemoveFile> read(CheckpointPiece piece, Storage storage) {
            return Cursors.mapBatches(piece.removes(storage), batch -> {
                batch.removeIf(this::isExpired);
                return batch;
            });
        }

        private boolean isExpired(RemoveFile remove) {
            return remove.getDeletionTimestamp().orElse(0L) < cutOffMillis;
        }
    }
}
