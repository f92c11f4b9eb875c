package dev.deltalog.model.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The judge is the JDK's strict decoder. */
class Utf8DecoderTest {
    private static final int[] EDGES = {
        0, 0x7F, 0x80, 0xFF, 0x7FF, 0x800, 0xD7FF, 0xE000, 0xFFFD, 0xFFFF, 0x10000, 0x10FFFF
    };

    private final Utf8Decoder decoder = new Utf8Decoder();

    @Test
    void agreesOnTextsThatAreWholeCutOrDamaged() {
        Random random = new Random(26);
        for (int i = 0; i < 20_000; i++) {
            StringBuilder text = new StringBuilder();
            // Runs of ASCII texts alternate with others, since the decoder adapts to them.
            int rarity = i / 20 % 2 == 0 ? 1000 : 1 + random.nextInt(20);
            for (int left = 1 + random.nextInt(60); left > 0; left--) {
                text.appendCodePoint(
                        random.nextInt(rarity) == 0 ? EDGES[random.nextInt(EDGES.length)] : random.nextInt(0x80));
            }
            byte[] bytes = text.toString().getBytes(UTF_8);
            assertThat(decoder.decode(bytes, 0, bytes.length)).isEqualTo(text.toString());

            int offset = random.nextInt(bytes.length);
            check(bytes, offset, random.nextInt(bytes.length - offset + 1));
            if (rarity < 1000) {
                bytes[offset] = (byte) random.nextInt();
                check(bytes, 0, bytes.length);
            }
        }
    }

    /** The first two bytes decide whether a form is too long, a surrogate or beyond Unicode. */
    @Test
    void agreesOnEveryStartOfACharacter() {
        for (int start = 0x8000; start <= 0xFFFF; start++) {
            byte[] bytes = {(byte) (start >> 8), (byte) start, (byte) 0x80, (byte) 0xBF};
            for (int length = 2; length <= bytes.length; length++) {
                check(bytes, 0, length);
            }
        }
    }

    private void check(byte[] bytes, int offset, int length) {
        CharBuffer chars = CharBuffer.allocate(length);
        boolean invalid = UTF_8.newDecoder()
                .decode(ByteBuffer.wrap(bytes, offset, length), chars, true)
                .isError();

        assertThat(decoder.decode(bytes, offset, length))
                .isEqualTo(invalid ? null : chars.flip().toString());
    }
}
