package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.SingleAction;
import dev.deltalog.model.internal.json.ActionKind;
import dev.deltalog.model.internal.json.JsonDocuments;
import dev.deltalog.model.internal.json.SingleActionJson;
import dev.deltalog.runtime.internal.log.LineBreaks;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds a commit's non-file actions without parsing its file actions. A line that starts with an add, a remove or a cdc
 * is skipped. That is safe because a full read rejects a line on which a known action
 * follows another. The last line is always parsed, to detect a truncated file. If a parsed line is not exactly
 * one action, the scanner gives up, and the caller parses the whole file.
 */
final class NonFileActionScanner {
    private static final int CHUNK_BYTES = 1 << 16;
    private static final int MAX_LINE_BYTES = 1 << 22;

    private static final List<byte[]> FILE_ACTION_OPENINGS = Stream.of(ActionKind.values())
            .filter(kind -> FileAction.class.isAssignableFrom(kind.type()))
            .map(ActionKind::wireName)
            .flatMap(name -> Stream.of("{\"" + name + "\":{", "{\"" + name + "\": {"))
            .map(opening -> opening.getBytes(StandardCharsets.US_ASCII))
            .toList();

    private final List<SingleAction> found = new ArrayList<>();
    private byte[] buffer = new byte[CHUNK_BYTES];

    private NonFileActionScanner() {}

    /** Returns the non-file actions in order, or empty if the scanner gave up. */
    static Optional<List<SingleAction>> scan(InputStream bytes) throws IOException {
        NonFileActionScanner scanner = new NonFileActionScanner();
        return scanner.scanAll(bytes) ? Optional.of(scanner.found) : Optional.empty();
    }

    private boolean scanAll(InputStream bytes) throws IOException {
        int length = 0;
        while (true) {
            length += bytes.readNBytes(buffer, length, buffer.length - length);
            // The last non-blank line stays in the buffer, because it may be incomplete or the last of the file.
            int lastLine = LineBreaks.lineStart(buffer, afterLastNonBlank(length));
            if (!scanLines(lastLine)) {
                return false;
            }
            if (length < buffer.length) {
                return decode(lastLine, length);
            }
            if (lastLine == 0 && length >= MAX_LINE_BYTES) {
                return false;
            }
            length -= lastLine;
            buffer = lastLine == 0 ? Arrays.copyOf(buffer, 2 * length) : buffer;
            System.arraycopy(buffer, lastLine, buffer, 0, length);
        }
    }

    private boolean scanLines(int limit) {
        for (int start = 0, end; start < limit; start = end + 1) {
            end = LineBreaks.lineEnd(buffer, start, limit);
            if (!isFileAction(start, end) && !isBlank(start, end) && !decode(start, end)) {
                return false;
            }
        }
        return true;
    }

    private boolean isFileAction(int start, int end) {
        for (byte[] opening : FILE_ACTION_OPENINGS) {
            if (Arrays.equals(buffer, start, Math.min(end, start + opening.length), opening, 0, opening.length)) {
                return buffer[end - 1] == '}';
            }
        }
        return false;
    }

    private boolean isBlank(int start, int end) {
        int at = start;
        while (at < end && isBlank(buffer[at])) {
            at++;
        }
        return at == end;
    }

    private static boolean isBlank(byte value) {
        return value == ' ' || value == '\t' || LineBreaks.isBreak(value);
    }

    private boolean decode(int start, int end) {
        try (JsonDocuments line = JsonDocuments.open(new ByteArrayInputStream(buffer, start, end - start), "a line")) {
            SingleAction action = line.only(SingleActionJson.CODEC);
            if (!(action.unwrap() instanceof FileAction)) {
                found.add(action);
            }
            return true;
        } catch (DeltaLogException e) {
            return false;
        }
    }

    private int afterLastNonBlank(int end) {
        int at = end;
        while (at > 0 && isBlank(buffer[at - 1])) {
            at--;
        }
        return at;
    }
}
