package dev.deltalog.model.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class Utf8DecoderTest {
    private final Utf8Decoder decoder = new Utf8Decoder();

    @Test
    void oneTextLeavesNothingBehindForTheNext() {
        byte[] bytes = "東京 and \uFFFD".getBytes(UTF_8);

        assertThat(decoder.decode(bytes, 0, 3)).isEqualTo("東");
        assertThat(decoder.decode(bytes, 0, bytes.length)).isEqualTo("東京 and \uFFFD");
        assertThat(decoder.decode(bytes, 0, 4)).isNull();
        assertThat(decoder.decode(bytes, 1, 5)).isNull();
        assertThat(decoder.decode(bytes, 7, 3)).isEqualTo("and");
    }
}
