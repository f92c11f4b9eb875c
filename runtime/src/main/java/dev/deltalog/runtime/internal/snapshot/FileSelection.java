package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.runtime.internal.checkpoint.AddQuery;
import dev.deltalog.runtime.internal.checkpoint.CheckpointSlice;
import dev.deltalog.runtime.internal.checksum.SumsByVersion;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.paths.FileKey;
import dev.deltalog.runtime.internal.paths.FileKeySet;
import dev.deltalog.runtime.internal.paths.FileKeys;
import dev.deltalog.runtime.internal.report.Count;
import dev.deltalog.runtime.internal.report.Reporter;
import dev.deltalog.runtime.internal.skipping.FileFilter;
import org.jspecify.annotations.Nullable;

/** Selects the file actions that a replay returns: live files, tombstones or both. */
interface FileSelection<T extends FileAction> {
    /** Returns the action in the form that the caller wants, or null if it is not selected. */
    @Nullable
    T pick(FileAction action);

    Batches<T> read(CheckpointSlice slice, Storage storage);

    /** The filter that all selected actions are adds for, if there is one. */
    default @Nullable FileFilter filter() {
        return null;
    }

    /** Counts the files that are left out. */
    default Reporter reporter() {
        return Reporter.SILENT;
    }

    /** Validates a selected action, once it is known to be the newest action of its file. */
    default void checkSelected(T action) {}

    /** Reads a slice of a checkpoint, without the files that newer commits have added or removed. */
    default Batches<T> readUnlessSuperseded(
            CheckpointSlice slice, Storage storage, FileKeySet superseded, FileKeys fileKeys) {
        return readUnlessSuperseded(slice, storage, superseded, fileKeys, null);
    }

    /** The same. It shows the files that it leaves out to {@code sums}. */
    default Batches<T> readUnlessSuperseded(
            CheckpointSlice slice,
            Storage storage,
            FileKeySet superseded,
            FileKeys fileKeys,
            @Nullable SumsByVersion sums) {
        return Cursors.mapBatches(read(slice, storage), batch -> {
            if (!superseded.isEmpty()) {
                int read = batch.size();
                batch.removeIf(action -> isSuperseded(action, superseded, fileKeys, sums));
                reporter().meter().add(Count.SUPERSEDED, read - batch.size());
            }
            batch.forEach(this::checkSelected);
            return batch;
        });
    }

    static boolean isSuperseded(
            FileAction action, FileKeySet superseded, FileKeys fileKeys, @Nullable SumsByVersion sums) {
        FileKey key = fileKeys.of(action);
        boolean found = superseded.contains(key);
        if (found && sums != null) {
            sums.inCheckpoint(key, action);
        }
        return found;
    }

    record LiveFiles(AddQuery query, Reporter reporter) implements FileSelection<AddFile> {
        LiveFiles(AddQuery query) {
            this(query, Reporter.SILENT);
        }

        @Override
        public @Nullable AddFile pick(FileAction action) {
            return action instanceof AddFile add ? query.apply(add, reporter) : null;
        }

        @Override
        public Batches<AddFile> read(CheckpointSlice slice, Storage storage) {
            return slice.adds(storage, query);
        }

        @Override
        public @Nullable FileFilter filter() {
            return query.filter();
        }

        @Override
        public void checkSelected(AddFile add) {
            FileFilter filter = filter();
            if (filter != null) {
                filter.checkPartitionValues(add);
            }
        }
    }

    /** Every add, and every remove from the cut-off on. */
    record Everything(long cutOffMillis) implements FileSelection<FileAction> {
        Everything() {
            this(Long.MIN_VALUE);
        }

        @Override
        public @Nullable FileAction pick(FileAction action) {
            return action instanceof RemoveFile remove && isExpired(remove, cutOffMillis) ? null : action;
        }

        @Override
        public Batches<FileAction> read(CheckpointSlice slice, Storage storage) {
            return Cursors.mapBatches(slice.fileActions(storage), batch -> {
                batch.removeIf(action -> pick(action) == null);
                return batch;
            });
        }
    }

    /** Tombstones of files that were removed at or after the cut-off. */
    record Tombstones(long cutOffMillis) implements FileSelection<RemoveFile> {
        @Override
        public @Nullable RemoveFile pick(FileAction action) {
            return action instanceof RemoveFile remove && !isExpired(remove, cutOffMillis) ? remove : null;
        }

        @Override
        public Batches<RemoveFile> read(CheckpointSlice slice, Storage storage) {
            return Cursors.mapBatches(slice.removes(storage), batch -> {
                batch.removeIf(remove -> isExpired(remove, cutOffMillis));
                return batch;
            });
        }
    }

    private static boolean isExpired(RemoveFile remove, long cutOffMillis) {
        return remove.getDeletionTimestamp().orElse(0L) < cutOffMillis;
    }
}
