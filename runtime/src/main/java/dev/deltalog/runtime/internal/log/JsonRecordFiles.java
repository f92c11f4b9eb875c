package dev.deltalog.runtime.internal.log;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.LastCheckpoint;
import dev.deltalog.model.internal.json.JsonCodec;
import dev.deltalog.model.internal.json.JsonDocuments;
import dev.deltalog.model.internal.json.LastCheckpointJson;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.StorageException;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.internal.io.IoFailures;
import dev.deltalog.runtime.internal.io.Storage;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** Reads the files of a log that hold one JSON record: version checksums and {@code _last_checkpoint}. */
public final class JsonRecordFiles {
    private JsonRecordFiles() {}

    /** Reads the record, unless there is no such file. A damaged file is a {@link CorruptLogException}. */
    public static <T> Optional<T> read(Storage storage, Path file, JsonCodec<T> codec) {
        return storage.openIfPresent(file).map(bytes -> {
            try (JsonDocuments documents = JsonDocuments.open(bytes, file.toString())) {
                return documents.only(codec);
            } catch (JsonDocuments.UnreadableException e) {
                throw IoFailures.cannot("read " + file, e.ioFailure());
            } catch (DeltaLogException e) {
                throw JsonLogFiles.malformed(e);
            }
        });
    }

    /** Like {@link #read}, but ignores a file that cannot be read, because the log is complete without it. */
    public static <T> Optional<T> readIfValid(Storage storage, Path file, JsonCodec<T> codec) {
        try {
            return read(storage, file, codec);
        } catch (CorruptLogException | StorageException e) {
            UnusableFiles.warn(e);
            return Optional.empty();
        }
    }

    /** The content of {@code _last_checkpoint}, unless it is absent or cannot be read. */
    public static Optional<LastCheckpoint> lastCheckpoint(TableContext table) {
        return readIfValid(table.storage(), FileNames.lastCheckpointFile(table.logPath()), LastCheckpointJson.CODEC);
    }
}
