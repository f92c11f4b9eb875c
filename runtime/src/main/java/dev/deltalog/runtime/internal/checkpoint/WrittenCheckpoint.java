package dev.deltalog.runtime.internal.checkpoint;

import dev.deltalog.runtime.CheckpointResult;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.files.LogFile;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.log.ListedCheckpoint;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.log.UnusableFiles;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/**
 * A checkpoint that is known to be complete and valid. The counts and the size include its sidecars.
 *
 * @param isNew whether it was written just now, and not found in the log
 * @param dropped the unknown fields and actions that a new one lacks
 */
public record WrittenCheckpoint(
        ListedCheckpoint listed,
        List<Path> sidecars,
        long actions,
        long adds,
        long bytes,
        boolean isNew,
        List<String> dropped) {
    public WrittenCheckpoint dropping(List<String> names) {
        return new WrittenCheckpoint(listed, sidecars, actions, adds, bytes, isNew, names);
    }

    public CheckpointResult result() {
        return CheckpointResult.builder()
                .isNew(isNew)
                .version(version())
                .path(file().path())
                .sidecars(sidecars)
                .actionCount(actions)
                .addFileCount(adds)
                .sizeInBytes(bytes)
                .droppedNames(dropped)
                .build();
    }

    public long version() {
        return listed.version();
    }

    public StoredFile file() {
        return listed.firstFile();
    }

    /** Reads a whole checkpoint to check it. The result is empty if it is damaged. */
    public static Optional<WrittenCheckpoint> inspect(TableContext table, ListedCheckpoint checkpoint) {
        try {
            OpenCheckpoint open = OpenCheckpoint.open(table, checkpoint);

            long adds = 0;
            long removes = 0;
            for (CheckpointSlice slice : open.slices()) {
                adds += count(slice.adds(table.storage(), AddQuery.ALL));
                removes += count(slice.removes(table.storage()));
            }
            long bytes = checkpoint.files().stream().mapToLong(StoredFile::size).sum()
                    + open.manifest().stream()
                            .flatMap(line -> line.getSidecar().stream())
                            .mapToLong(sidecar -> sidecar.getSizeInBytes())
                            .sum();
            return Optional.of(new WrittenCheckpoint(
                    checkpoint,
                    open.sidecarPaths(),
                    open.nonFileActions().size() + adds + removes,
                    adds,
                    bytes,
                    false,
                    List.of()));
        } catch (CorruptLogException e) {
            UnusableFiles.warn(table.storage(), checkpoint.firstFile().path(), e);
            return Optional.empty();
        }
    }

    public boolean isUuidNamed() {
        return listed.kind() instanceof LogFile.V2Checkpoint;
    }

    private static long count(Batches<?> batches) {
        try (batches) {
            long count = 0;
            for (List<?> batch = batches.next(); batch != null; batch = batches.next()) {
                count += batch.size();
            }
            return count;
        }
    }
}
