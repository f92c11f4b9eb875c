package dev.deltalog.runtime.internal.log;

import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.SingleAction;
import dev.deltalog.model.internal.json.JsonDocuments;
import dev.deltalog.model.internal.json.JsonInput;
import dev.deltalog.model.internal.json.SingleActionJson;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.internal.io.IoFailures;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decodes the log's JSON files. A damaged file is a {@link CorruptLogException}, but a failure of the store is not. */
public final class JsonLogFiles {
    private static final int BATCH_SIZE = 256;

    /** The statistics of a wide table would make a full batch too large. */
    private static final int BATCH_STATS_CHARS = 256 << 10;

    /** How much of a commit's end is searched for its {@code commitInfo}. */
    private static final int END_BYTES = 8 << 10;

    private JsonLogFiles() {}

    /** Reads the actions as they were logged. */
    public static Batches<SingleAction> actions(Storage storage, StoredFile file) {
        return new Lines(documents(storage, file), file, BATCH_SIZE);
    }

    /** Reads the actions as a snapshot gives them, with {@code dataChange} set to false. */
    public static Batches<SingleAction> replayedActions(Storage storage, StoredFile file) {
        return new Lines(documents(storage, file).clearingFlags(), file, BATCH_SIZE);
    }

    /** As {@link #replayedActions}, for whole lines of the file that are in memory. */
    static Batches<SingleAction> replayedActions(InputStream lines, StoredFile file) {
        return new Lines(JsonDocuments.open(lines, file.toString()).clearingFlags(), file, BATCH_SIZE);
    }

    /**
     * Reads as little of a commit as it takes to find its {@code commitInfo}. Spark puts that first and delta-rs last, so
     * the file actions of a large commit are decoded only if it is at neither end.
     */
    public static Optional<CommitInfo> commitInfo(Storage storage, StoredFile commit) {
        boolean isLarge = commit.size() > (storage.isRemote() ? ReversedCommit.LEAST_REMOTE_PIECE_BYTES : 4 * END_BYTES)
                && commit.inlineContent() == null;
        Optional<CommitInfo> atAnEnd = !isLarge
                ? Optional.empty()
                : commitInfoFromStart(storage, commit, line -> !(line.unwrap() instanceof FileAction))
                        .or(() -> Stream.ofNullable(new ReversedCommit(storage, commit, END_BYTES).next())
                                .flatMap(List::stream)
                                .flatMap(line -> line.getCommitInfo().stream())
                                .findFirst());
        return atAnEnd.or(() -> commitInfoFromStart(storage, commit, line -> true));
    }

    private static Optional<CommitInfo> commitInfoFromStart(
            Storage storage, StoredFile commit, Predicate<SingleAction> goesOn) {
        try (Stream<SingleAction> lines = Cursors.stream(new Lines(documents(storage, commit), commit, 1))) {
            return lines.takeWhile(goesOn)
                    .map(SingleAction::getCommitInfo)
                    .filter(Optional::isPresent)
                    .findFirst()
                    .orElse(Optional.empty());
        }
    }

    /** Reads each line as a JSON object, whether or not it is a valid action. */
    public static Batches<JsonObject> objects(Storage storage, StoredFile file) {
        JsonDocuments lines = documents(storage, file);
        return Cursors.closing(
                () -> {
                    try {
                        List<JsonObject> batch = Stream.generate(() -> lines.next(JsonInput::readObject))
                                .takeWhile(Objects::nonNull)
                                .limit(BATCH_SIZE)
                                .toList();
                        return batch.isEmpty() ? null : batch;
                    } catch (DeltaLogException e) {
                        throw decodingFailure(file, e);
                    }
                },
                lines::close);
    }

    /**
     * Turns a decoding error of the model, which cannot use the runtime's exceptions, into one with the same message.
     */
    static CorruptLogException malformed(DeltaLogException failure) {
        Throwable cause = failure.getCause();
        return new CorruptLogException(
                String.valueOf(failure.getMessage()), cause instanceof DeltaLogException ? null : cause);
    }

    private static DeltaLogException decodingFailure(StoredFile file, DeltaLogException failure) {
        return failure instanceof JsonDocuments.UnreadableException unreadable
                ? IoFailures.reading(file, unreadable.ioFailure())
                : malformed(failure);
    }

    private static JsonDocuments documents(Storage storage, StoredFile file) {
        try {
            return JsonDocuments.open(storage.open(file), file.toString());
        } catch (JsonDocuments.UnreadableException e) {
            throw decodingFailure(file, e);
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
            long statsChars = 0;
            while (!ended && batch.size() < batchSize && statsChars < BATCH_STATS_CHARS) {
                SingleAction action = decode();
                if (action == null) {
                    ended = true;
                } else {
                    batch.add(action);
                    statsChars += action.getAdd().isPresent()
                            ? action.getAdd().get().getStats().orElse("").length()
                            : 0;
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

        // The search for a table's metadata skips lines that start with a file action, so it would miss this one.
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
