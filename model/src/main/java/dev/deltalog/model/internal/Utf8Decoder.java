package dev.deltalog.model.internal;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** The JDK's strict decoder, with one buffer for many texts. A String's constructor would replace invalid bytes in silence. */
public final class Utf8Decoder {
    private final CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
    private CharBuffer chars = CharBuffer.allocate(0);

    /** Null if the bytes are not UTF-8. */
    public @Nullable String decode(byte[] bytes, int offset, int length) {
        if (chars.capacity() < length) {
            chars = CharBuffer.allocate(length);
        }
        boolean invalid = decoder.reset()
                .decode(ByteBuffer.wrap(bytes, offset, length), chars.clear(), true)
                .isError();
        return invalid ? null : chars.flip().toString();
    }
}
