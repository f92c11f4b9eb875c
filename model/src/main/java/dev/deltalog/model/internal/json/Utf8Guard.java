package dev.deltalog.model.internal.json;

import dev.deltalog.model.DeltaLogException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Lets only well-formed UTF-8 through, without a byte-order mark, and bounds the size of one value. Jackson alone takes
 * overlong forms and surrogates. The bytes before a fault are delivered first, so the parser can say where it is.
 */
final class Utf8Guard extends InputStream {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long HIGH_BITS = 0x8080808080808080L;
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    private final PushbackInputStream bytes;
    private boolean started;
    private boolean malformed;
    private long delivered;
    private long valueStart;

    // What the character in progress still needs: how many bytes, and the range of the next one.
    private int pending;
    private int lowest = 0x80;
    private int highest = 0xBF;

    Utf8Guard(InputStream bytes) {
        this.bytes = new PushbackInputStream(bytes, BYTE_ORDER_MARK.length);
    }

    void beginValue(long offset) {
        valueStart = offset;
    }

    /** Whether the exact end of the value is worth finding out. */
    boolean mayBeOverLimit() {
        return delivered - valueStart > JsonStrings.MAX_ACTION_BYTES / 2;
    }

    void endValue(long offset) {
        checkSize(offset);
        valueStart = offset;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        if (!started) {
            started = true;
            checkEncoding();
        }
        checkSize(delivered);
        int count = malformed ? 0 : bytes.read(buffer, offset, length);
        if (count > 0) {
            count = validPrefix(buffer, offset, offset + count) - offset;
            delivered += count;
        }
        if (malformed && count == 0) {
            throw new DeltaLogException("invalid UTF-8: the log must be UTF-8, so convert or restore the file");
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        bytes.close();
    }

    private void checkSize(long offset) {
        if (offset - valueStart > JsonStrings.MAX_ACTION_BYTES) {
            throw new DeltaLogException(JsonErrors.TOO_LARGE);
        }
    }

    private void checkEncoding() throws IOException {
        byte[] head = bytes.readNBytes(BYTE_ORDER_MARK.length);
        if (head.length >= 2) {
            int first = head[0] & 0xFF;
            int second = head[1] & 0xFF;
            if (first == 0 || second == 0 || (first >= 0xFE && second >= 0xFE)) {
                throw new DeltaLogException(
                        "the encoding is not UTF-8: it looks like UTF-16, UTF-32 or binary data. Convert it to UTF-8");
            }
        }
        if (!Arrays.equals(head, BYTE_ORDER_MARK)) {
            bytes.unread(head);
        }
    }

    private int validPrefix(byte[] buffer, int from, int to) {
        for (int at = from; at < to; at++) {
            if (pending == 0) {
                at = skipAscii(buffer, at, to);
            }
            if (at < to && !accept(buffer[at] & 0xFF)) {
                malformed = true;
                return at;
            }
        }
        return to;
    }

    private static int skipAscii(byte[] buffer, int from, int to) {
        int at = from;
        for (int last = to - Long.BYTES; at <= last; at += Long.BYTES) {
            if (((long) WORDS.get(buffer, at) & HIGH_BITS) != 0) {
                break;
            }
        }
        return at;
    }

    // Table 3-7 of the Unicode standard.
    private boolean accept(int next) {
        if (pending > 0) {
            boolean inRange = next >= lowest && next <= highest;
            pending--;
            lowest = 0x80;
            highest = 0xBF;
            return inRange;
        }
        if (next < 0x80) {
            return true;
        }
        pending = next < 0xE0 ? 1 : next < 0xF0 ? 2 : 3;
        lowest = next == 0xE0 ? 0xA0 : next == 0xF0 ? 0x90 : 0x80;
        highest = next == 0xED ? 0x9F : next == 0xF4 ? 0x8F : 0xBF;
        return next >= 0xC2 && next <= 0xF4;
    }
}
