package dev.deltalog.runtime.internal.parquet.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.internal.Utf8;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class TextEncoderTest {
    private final TextEncoder encoder = new TextEncoder();

    @Test
    void encodesAsAStringDoesAndRefusesHalfAPair() {
        List<String> pieces = List.of("a", "?", "é", "東", "😀", "😀", "plain text ".repeat(9), "\uD83D", "\uDE00");
        Random random = new Random(26);
        for (int i = 0; i < 5000; i++) {
            String text = random.ints(random.nextInt(9), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(Collectors.joining());

            assertThat(encoder.encode(text)).as(text).isEqualTo(Utf8.canEncode(text));
            if (Utf8.canEncode(text)) {
                assertThat(Arrays.copyOf(encoder.array(), encoder.length() + Long.BYTES))
                        .isEqualTo((text + "\0".repeat(Long.BYTES)).getBytes(UTF_8));
            }
        }
    }

    @Test
    void leavesAVeryLongTextToTheCaller() {
        assertThat(encoder.encode("a".repeat(1 << 20))).isFalse();
    }
}
