package dev.deltalog.model.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltalog.model.DeltaLogException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a value from each line of a stream with {@link PlainTokens}, up to the first line that is unusual or invalid. */
final class PlainLines {
    // Most commits are small, and some readers want only the first line.
    private static final int FIRST_BUFFER_BYTES = 2 << 10;
    private static final int USUAL_BUFFER_BYTES = 64 << 10;
    private static final int MAX_LINE_BYTES = 2 << 20;

    /** Room for a line feed after a last line that has none. */
    private static final int SPARE_BYTES = 1 + PlainTokens.SLACK;

    private final InputStream bytes;
    private final PlainTokens tokens = new PlainTokens(new Utf8Strings());
    private final JsonInput input;
    private byte[] buffer = new byte[FIRST_BUFFER_BYTES];
    private int lineStart;
    private int wholeLinesEnd;
    private int end;
    private boolean exhausted;
    private int linesRead;

    PlainLines(InputStream bytes, boolean clearsFlags) {
        this.bytes = bytes;
        this.input = new JsonInput(tokens, clearsFlags);
    }

    /** The next line's value, or null at the end. After an {@link UnusualJsonException}, go on with {@link #rest}. */
    <T> @Nullable T next(JsonInput.Decoder<T> decoder) throws IOException {
        if (lineStart == wholeLinesEnd && !fetchLine()) {
            return null;
        }
        tokens.start(buffer, lineStart);
        tokens.nextToken();
        T value;
        try {
            value = decoder.read(input);
        } catch (DeltaLogException invalid) {
            throw new UnusualJsonException();
        }
        lineStart = tokens.endLine();
        linesRead++;
        return value;
    }

    int linesRead() {
        return linesRead;
    }

    /** The stream from the line that could not be read. The earlier lines are there but blank, so that line numbers hold. */
    InputStream rest() {
        // The spaces keep Jackson from guessing another encoding for what follows.
        String blankLines = linesRead == 0 ? "" : "    " + "\n".repeat(linesRead);
        return new SequenceInputStream(Collections.enumeration(List.of(
                new ByteArrayInputStream(blankLines.getBytes(UTF_8)),
                new ByteArrayInputStream(buffer, lineStart, end - lineStart),
                exhausted ? InputStream.nullInputStream() : bytes)));
    }

    /** Reads on until the buffer has a whole line. False if the stream has no more. */
    private boolean fetchLine() throws IOException {
        while (!exhausted) {
            makeRoom();
            int searched = end;
            int count = bytes.read(buffer, end, buffer.length - SPARE_BYTES - end);
            exhausted = count < 0;
            end += Math.max(0, count);
            for (int at = end; at > searched; at--) {
                if (buffer[at - 1] == '\n') {
                    wholeLinesEnd = at;
                    return true;
                }
            }
        }
        buffer[end] = '\n';
        wholeLinesEnd = lineStart < end ? end + 1 : lineStart;
        return lineStart < end;
    }

    /** Moves the unfinished line to the front, of a larger buffer if this one was filled. */
    private void makeRoom() throws UnusualJsonException {
        int kept = end - lineStart;
        if (kept > MAX_LINE_BYTES) {
            throw new UnusualJsonException();
        }
        boolean grows = end == buffer.length - SPARE_BYTES && (buffer.length < USUAL_BUFFER_BYTES || kept > end / 2);
        byte[] target = grows ? new byte[2 * buffer.length] : buffer;
        if (grows || lineStart > 0) {
            System.arraycopy(buffer, lineStart, target, 0, kept);
        }
        buffer = target;
        lineStart = wholeLinesEnd = 0;
        end = kept;
    }
}
