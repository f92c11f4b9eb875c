package dev.deltalog.runtime.internal.text;

import dev.deltalog.model.DeltaLogException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** The Z85 encoding of ZeroMQ's RFC 32, which writes four bytes as five characters that JSON need not escape. */
public final class Z85 {
    private static final String ALPHABET =
            "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#";
    private static final int BASE = 85;
    private static final int BLOCK_BYTES = 4;
    private static final int BLOCK_CHARS = 5;

    private Z85() {}

    /** Encodes the bytes, after padding them with zeros to a multiple of four. */
    public static String encode(byte[] bytes) {
        int blocks = (bytes.length + BLOCK_BYTES - 1) / BLOCK_BYTES;
        ByteBuffer padded = ByteBuffer.wrap(Arrays.copyOf(bytes, blocks * BLOCK_BYTES));
        char[] text = new char[blocks * BLOCK_CHARS];
        for (int start = 0; start < text.length; start += BLOCK_CHARS) {
            long block = Integer.toUnsignedLong(padded.getInt());
            for (int i = BLOCK_CHARS - 1; i >= 0; i--) {
                text[start + i] = ALPHABET.charAt((int) (block % BASE));
                block /= BASE;
            }
        }
        return new String(text);
    }

    /** Decodes the text. The result includes any padding that was added when it was encoded. */
    public static byte[] decode(String text) {
        if (text.length() % BLOCK_CHARS != 0) {
            throw new DeltaLogException("its Z85 text has " + text.length() + " characters, not a multiple of 5");
        }
        ByteBuffer bytes = ByteBuffer.allocate(text.length() / BLOCK_CHARS * BLOCK_BYTES);
        for (int start = 0; start < text.length(); start += BLOCK_CHARS) {
            bytes.putInt(decodeBlock(text, start));
        }
        return bytes.array();
    }

    private static int decodeBlock(String text, int start) {
        long block = 0;
        for (int i = start; i < start + BLOCK_CHARS; i++) {
            int digit = ALPHABET.indexOf(text.charAt(i));
            block = block * BASE + digit;
            if (digit < 0 || block >>> Integer.SIZE != 0) {
                throw new DeltaLogException("its text is not Z85 at character " + (i + 1));
            }
        }
        return (int) block;
    }
}
