package dev.deltalog.runtime.internal.parquet.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.xerial.snappy.Snappy;

class SnappyDecoderTest {
    private static final byte[] PAGE = IntStream.range(0, 5000)
            .mapToObj(i -> "file-" + i)
            .collect(Collectors.joining())
            .getBytes(UTF_8);

    @Test
    void fillsTheTargetFromTheMiddleOfABuffer() throws IOException {
        byte[] source = new byte[7 + Snappy.maxCompressedLength(PAGE.length)];
        int length = Snappy.compress(PAGE, 0, PAGE.length, source, 7);
        byte[] target = new byte[PAGE.length];

        assertThat(SnappyDecoder.decompress(source, 7, length, target, PAGE.length))
                .isEqualTo(PAGE.length);
        assertThat(target).isEqualTo(PAGE);
        assertThatThrownBy(() -> SnappyDecoder.decompress(source, 7, length - 5, target, PAGE.length))
                .isInstanceOf(IOException.class);
    }

    @Test
    void dataOfAnotherSizeIsNotDecompressed() throws IOException {
        byte[] source = Snappy.compress(PAGE);
        byte[] target = new byte[10];

        assertThat(SnappyDecoder.decompress(source, 0, source.length, target, 10))
                .isEqualTo(PAGE.length);
        assertThat(target).containsOnly(0);
    }
}
