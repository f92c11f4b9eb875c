package dev.deltalog.runtime.internal.log;

import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.internal.io.IoFailures;
import dev.deltalog.runtime.internal.io.RandomAccessInput;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.io.concurrent.HeapShare;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The replayed actions of a large commit from the last to the first, decoded a piece at a time. It stops early at a piece that
 * is not whole actions, because only a read from the start can tell damage from an action that spans lines, and name the line.
 */
public final class ReversedCommit implements Batches<SingleAction> {
    /** Each piece is a request to the store. */
    static final int LEAST_REMOTE_PIECE_BYTES = 2 << 20;

    private final Storage storage;
    private final StoredFile file;
    private final int pieceBytes;
    private long unread;
    private boolean stopped;

    public ReversedCommit(Storage storage, StoredFile file) {
        this(storage, file, (int) Math.max(
                storage.budget().bytes(HeapShare.WHOLE_COMMIT) / 4, storage.isRemote() ? LEAST_REMOTE_PIECE_BYTES : 0));
        storage.budget().overflowed(HeapShare.WHOLE_COMMIT);
    }

    ReversedCommit(Storage storage, StoredFile file, int pieceBytes) {
        this.storage = storage;
        this.file = file;
        this.pieceBytes = pieceBytes;
        this.unread = file.size();
    }

    /** After the last batch, whether the batches were all of the commit. */
    public boolean isComplete() {
        return unread == 0;
    }

    @Override
    public @Nullable List<SingleAction> next() {
        List<SingleAction> actions = stopped || isComplete() ? null : decodeLastPiece();
        stopped = actions == null;
        return actions;
    }

    private @Nullable List<SingleAction> decodeLastPiece() {
        long start = Math.max(0, unread - pieceBytes);
        byte[] piece = read(start, (int) (unread - start));
        int first = start == 0 ? 0 : firstAction(piece);
        try {
            List<SingleAction> actions = Cursors.toList(
                    JsonLogFiles.replayedActions(new ByteArrayInputStream(piece, first, piece.length - first), file));
            unread = start + first;
            Collections.reverse(actions);
            return actions;
        } catch (CorruptLogException notWholeActions) {
            return null;
        }
    }

    /** Where the first line that opens an object starts, or else the length. */
    private static int firstAction(byte[] piece) {
        int at = 0;
        do {
            at = LineBreaks.lineEnd(piece, at, piece.length) + 1;
        } while (at < piece.length && piece[at] != '{');
        return Math.min(at, piece.length);
    }

    private byte[] read(long start, int length) {
        try (RandomAccessInput input = storage.store().openRandomAccess(file)) {
            byte[] piece = new byte[length];
            input.readFully(start, piece, 0, length);
            return piece;
        } catch (IOException e) {
            throw IoFailures.reading(file, e);
        }
    }
}
