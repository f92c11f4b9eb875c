package dev.deltalog.runtime.internal.log;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.LastCheckpoint;
import dev.deltalog.model.SingleAction;
import dev.deltalog.model.VersionChecksum;
import dev.deltalog.model.internal.json.JsonCodec;
import dev.deltalog.model.internal.json.JsonDocuments;
import dev.deltalog.model.internal.json.LastCheckpointJson;
import dev.deltalog.model.internal.json.SingleActionJson;
import dev.deltalog.model.internal.json.VersionChecksumJson;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.StorageException;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Decodes the log's JSON files, and tells damage ({@link CorruptLogException}) from failing storage. */
public final class JsonLogFiles {
    private static final int BATCH_SIZE = 256;

    private JsonLogFiles() {}

    /** The actions as they were logged. */
    public static Batches<SingleAction> actions(Storage storage, StoredFile file) {
        return new Lines(documents(storage, file), file, BATCH_SIZE);
    }

    /** The same, decoding no further than asked. */
    public static Batches<SingleAction> actionsOneByOne(Storage storage, StoredFile file) {
        return new Lines(documents(storage, file), file, 1);
    }

    /** The actions as a snapshot holds them, with {@code dataChange} false. */
    public static Batches<SingleAction> replayedActions(Storage storage, StoredFile file) {
        return new Lines(documents(storage, file).clearingFlags(), file, BATCH_SIZE);
    }

    /** The raw bytes. Reading them fails if they are not as many as the listing said. */
    public static InputStream open(Storage storage, StoredFile file) throws IOException {
        return new ListedInput(storage.open(file), file);
    }

    /** The content of a checksum file, unless it is gone or unreadable. */
    public static Optional<VersionChecksum> checksum(TableContext table, StoredFile file) {
        return optional(() -> table.storage().open(file), file.toString(), VersionChecksumJson.CODEC);
    }

    /** The content of {@code _last_checkpoint}, unless it is absent or unreadable. */
    public static Optional<LastCheckpoint> hint(TableContext table) {
        Path path = FileNames.lastCheckpointFile(table.logPath());
        return optional(() -> table.storage().open(path), path.toString(), LastCheckpointJson.CODEC);
    }

    /** Words a failure to read a listed file. */
    public static DeltaLogException failure(StoredFile file, IOException cause) {
        return cause instanceof FileNotFoundException
                ? new CorruptLogException(
                        file + " is missing. If the log was cleaned up meanwhile, take a newer snapshot", cause)
                : new StorageException("cannot read " + file, cause);
    }

    /** Sorts what decoding a listed file threw: a failure to fetch its bytes, or else damage. */
    public static DeltaLogException decodingFailure(StoredFile file, DeltaLogException thrown) {
        return thrown instanceof JsonDocuments.UnreadableException unreadable
                ? failure(file, unreadable.ioFailure())
                : new CorruptLogException(String.valueOf(thrown.getMessage()), thrown);
    }

    /** Logs that an optional file is being done without. */
    public static void logPassingOver(Exception cause) {
        // Asked for here and not kept, as starting a logging back end is slow and this is rare.
        LoggerFactory.getLogger(JsonLogFiles.class).warn("Passing over a log file: {}", cause.getMessage());
    }

    private interface Opener {
        InputStream open() throws IOException;
    }

    private static <T> Optional<T> optional(Opener opener, String source, JsonCodec<T> codec) {
        try (JsonDocuments documents = JsonDocuments.open(opener.open(), source)) {
            return Optional.of(documents.only(codec));
        } catch (FileNotFoundException e) {
            return Optional.empty();
        } catch (IOException | DeltaLogException e) {
            if (!(e.getCause() instanceof FileNotFoundException)) {
                logPassingOver(e);
            }
            return Optional.empty();
        }
    }

    private static JsonDocuments documents(Storage storage, StoredFile file) {
        try {
            return JsonDocuments.open(open(storage, file), file.toString());
        } catch (IOException e) {
            throw failure(file, e);
        }
    }

    private static final class Lines implements Batches<SingleAction> {
        private final JsonDocuments documents;
        private final StoredFile file;
        private final int batchSize;
        private boolean sawAction;
        private boolean ended;

        Lines(JsonDocuments documents, StoredFile file, int batchSize) {
            this.documents = documents;
            this.file = file;
            this.batchSize = batchSize;
        }

        @Override
        public @Nullable List<SingleAction> next() {
            List<SingleAction> batch = new ArrayList<>();
            while (!ended && batch.size() < batchSize) {
                SingleAction action = decode();
                if (action == null) {
                    ended = true;
                } else {
                    batch.add(action);
                }
            }
            sawAction |= !batch.isEmpty();
            if (!sawAction) {
                throw new CorruptLogException(file + " is empty: its writer did not finish, or it was truncated");
            }
            return batch.isEmpty() ? null : batch;
        }

        private @Nullable SingleAction decode() {
            try {
                int previousLine = documents.line();
                SingleAction action = documents.next(SingleActionJson.CODEC);
                if (action != null && documents.line() == previousLine) {
                    checkMayShareLine(action);
                }
                return action;
            } catch (DeltaLogException e) {
                throw decodingFailure(file, e);
            }
        }

        // Readers that go by lines, as the search for a table's metadata does, would miss it there.
        private void checkMayShareLine(SingleAction action) {
            if (!(action.unwrap() instanceof FileAction)
                    && action.getCommitInfo().isEmpty()) {
                throw new DeltaLogException(file + ", line " + documents.line()
                        + ": an action about the table follows another on one line. Give it its own line");
            }
        }

        @Override
        public void close() {
            documents.close();
        }
    }
}
