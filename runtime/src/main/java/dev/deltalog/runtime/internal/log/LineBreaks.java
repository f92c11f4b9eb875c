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
        // Skip four words at a time and then one, as long as all their bytes are greater than a carriage return.
        for (int last = limit - 4 * Long.BYTES; at < last; at += 4 * Long.BYTES) {
            if ((lowBytes(bytes, at) | lowBytes(bytes, at + 8) | lowBytes(bytes, at + 16) | lowBytes(bytes, at + 24))
                    != 0) {
                break;
            }
        }
        while (at < limit - Long.BYTES && lowBytes(bytes, at) == 0) {
            at += Long.BYTES;
        }
        while (at < limit && !isBreak(bytes[at])) {
            at++;
        }
        return at;
    }

    private static long lowBytes(byte[] bytes, int at) {
        return ByteWords.below(ByteWords.get(bytes, at), '\r' + 1);
    }

    public static boolean isBreak(byte value) {
        return value == '\n' || value == '\r';
    }
}
