package dev.deltalog.runtime.internal.log;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.LastCheckpoint;
import dev.deltalog.model.internal.json.JsonCodec;
import dev.deltalog.model.internal.json.JsonDocuments;
import dev.deltalog.model.internal.json.JsonInput;
import dev.deltalog.model.internal.json.LastCheckpointJson;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.StorageException;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.internal.io.IoFailures;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.StoredFile;
import java.io.InputStream;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.hadoop.fs.Path;

/** Reads the files of a log that hold one JSON record: version checksums and {@code _last_checkpoint}. */
public final class JsonRecordFiles {
    private JsonRecordFiles() {}

    /** Reads the record, unless there is no such file. A damaged file is a {@link CorruptLogException}. */
    public static <T> Optional<T> read(Storage storage, Path file, JsonCodec<T> codec) {
        return storage.openIfPresent(file).map(bytes -> decode(bytes, file, codec));
    }

    /** Reads a listed file, but ignores one that cannot be read, because the log is complete without it. */
    public static <T> Optional<T> readIfValid(Storage storage, StoredFile file, JsonCodec<T> codec) {
        return ifValid(storage, file.path(), () -> Optional.of(decode(storage.open(file), file.path(), codec)));
    }

    /** The same, for a file that no listing has described. */
    public static <T> Optional<T> readIfValid(Storage storage, Path file, JsonCodec<T> codec) {
        return ifValid(storage, file, () -> read(storage, file, codec));
    }

    /** Reads a listed file that has no schema here. */
    public static JsonObject readObject(Storage storage, StoredFile file) {
        return decode(storage.open(file), file.path(), JsonInput::readObject);
    }

    /** Reads a file that has no schema here, but ignores one that cannot be read. */
    public static Optional<JsonObject> readObjectIfValid(Storage storage, Path file) {
        return ifValid(
                storage,
                file,
                () -> storage.openIfPresent(file).map(bytes -> decode(bytes, file, JsonInput::readObject)));
    }

    private static <T> Optional<T> ifValid(Storage storage, Path file, Supplier<Optional<T>> read) {
        try {
            return read.get();
        } catch (CorruptLogException | StorageException e) {
            UnusableFiles.warn(storage, file, e);
            return Optional.empty();
        }
    }

    private static <T> T decode(InputStream bytes, Path file, JsonInput.Decoder<T> codec) {
        try (JsonDocuments documents = JsonDocuments.open(bytes, file.toString())) {
            return documents.only(codec);
        } catch (JsonDocuments.UnreadableException e) {
            throw IoFailures.cannot("read " + file, e.ioFailure());
        } catch (DeltaLogException e) {
            throw JsonLogFiles.malformed(e);
        }
    }

    /** The content of {@code _last_checkpoint}, unless it is absent or cannot be read. */
    public static Optional<LastCheckpoint> lastCheckpoint(TableContext table) {
        return readIfValid(table.storage(), FileNames.lastCheckpointFile(table.logPath()), LastCheckpointJson.CODEC);
    }
}
