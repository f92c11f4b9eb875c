package dev.deltalog.runtime.internal.parquet.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltalog.model.internal.ByteWords;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;

/** Encodes one text after another as UTF-8, in buffers that stay in the processor's cache. */
public final class TextEncoder {
    /** Longer texts are rare, and buffers of their size should not be kept. */
    private static final int MAX_CHARS = 1 << 18;

    private static final int MAX_BYTES_PER_CHAR = 3;

    private final CharsetEncoder encoder = UTF_8.newEncoder();
    private CharBuffer chars = CharBuffer.allocate(0);
    private ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES);

    /** False if the text is very long, or has half of a surrogate pair. */
    public boolean encode(String text) {
        int length = text.length();
        if (length > chars.capacity()) {
            if (length > MAX_CHARS) {
                return false;
            }
            chars = CharBuffer.allocate(length + length / 4);
            bytes = ByteBuffer.allocate(MAX_BYTES_PER_CHAR * chars.capacity() + Long.BYTES);
        }
        text.getChars(0, length, chars.array(), 0);
        boolean isWhole = encoder.reset()
                .encode(chars.clear().limit(length), bytes.clear(), true)
                .isUnderflow();
        ByteWords.put(bytes.array(), bytes.position(), 0);
        return isWhole;
    }

    /** The last text, and then a word of zeros. */
    public byte[] array() {
        return bytes.array();
    }

    public int length() {
        return bytes.position();
    }
}
