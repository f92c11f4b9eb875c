package dev.deltalog.model.internal;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/**
 * Decodes the percent escapes in the paths of file actions. The JDK's decoders do not fit: {@code URI} refuses paths that
 * real logs contain, and {@code URLDecoder} turns + into a space.
 */
public final class PercentCoding {
    private static final int ESCAPE_LENGTH = 3;

    private PercentCoding() {}

    /** Decodes each escape once. A percent sign that does not start an escape of valid UTF-8 is left as it is. */
    public static String decode(String path) {
        int at = path.indexOf('%');
        if (at < 0) {
            return path;
        }
        StringBuilder decoded = new StringBuilder(path.length());
        int copied = 0;
        for (; at >= 0; at = path.indexOf('%', Math.max(at + 1, copied))) {
            int end = at;
            while (isEscape(path, end)) {
                end += ESCAPE_LENGTH;
            }
            if (end > at) {
                decoded.append(path, copied, at).append(decodeRun(path, at, end));
                copied = end;
            }
        }
        return decoded.append(path, copied, path.length()).toString();
    }

    private static boolean isEscape(String path, int at) {
        return at + ESCAPE_LENGTH <= path.length()
                && path.charAt(at) == '%'
                && HexFormat.isHexDigit(path.charAt(at + 1))
                && HexFormat.isHexDigit(path.charAt(at + 2));
    }

    private static CharSequence decodeRun(String path, int from, int to) {
        byte[] bytes = new byte[(to - from) / ESCAPE_LENGTH];
        int allBits = 0;
        for (int i = 0, at = from; at < to; i++, at += ESCAPE_LENGTH) {
            bytes[i] = (byte) HexFormat.fromHexDigits(path, at + 1, at + ESCAPE_LENGTH);
            allBits |= bytes[i];
        }
        if (allBits >= 0) {
            return new String(bytes, StandardCharsets.US_ASCII);
        }
        try {
            return StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes));
        } catch (CharacterCodingException e) {
            // A replacement character would make different files look the same.
            return path.substring(from, to);
        }
    }
}
