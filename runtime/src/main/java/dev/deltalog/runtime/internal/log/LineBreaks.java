package dev.deltalog.runtime.internal.log;

import dev.deltalog.model.internal.ByteWords;

/** Splits the bytes of a commit into lines. A line ends at a line feed or a carriage return. */
public final class LineBreaks {
    private LineBreaks() {}

    /** Where the line that runs up to a position starts. */
    public static int lineStart(byte[] bytes, int position) {
        int at = position;
        while (at > 0 && !isBreak(bytes[at - 1])) {
            at--;
        }
        return at;
    }

    /** The first break from {@code start} on, or else the limit. */
    public static int lineEnd(byte[] bytes, int start, int limit) {
        int at = start;
        // Skip eight bytes at a time, as long as all of them are greater than a carriage return.
        while (at < limit - Long.BYTES && ByteWords.below(ByteWords.get(bytes, at), '\r' + 1) == 0) {
            at += Long.BYTES;
        }
        while (at < limit && !isBreak(bytes[at])) {
            at++;
        }
        return at;
    }

    public static boolean isBreak(byte value) {
        return value == '\n' || value == '\r';
    }
}
