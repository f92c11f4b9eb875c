package dev.deltalog.runtime.internal.parquet.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdInputStream;
import com.github.luben.zstd.ZstdOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The reference implementation is the judge, as other engines use it. */
class ZstdTest {
    private static final byte[] PAGE = new Random(3)
            .ints(10_000, 0, 5000)
            .mapToObj(id -> "day=2025-03-01/part-" + id + ".parquet")
            .collect(Collectors.joining())
            .getBytes(UTF_8);

    @ParameterizedTest
    @ValueSource(ints = {-5, 1, 3, 12, 20})
    void readsAStreamOfAnyLevel(int level) throws IOException {
        ByteArrayOutputStream frame = new ByteArrayOutputStream();
        try (OutputStream out = new ZstdOutputStream(frame, level)) {
            out.write(PAGE);
        }

        assertThat(decompress(frame.toByteArray(), PAGE.length)).isEqualTo(PAGE);
    }

    @Test
    void readsAFrameThatStatesItsSizeInPlaceOfAWindow() {
        assertThat(decompress(com.github.luben.zstd.Zstd.compress(PAGE), PAGE.length))
                .isEqualTo(PAGE);
    }

    @Test
    void followsAMatchFurtherBackThanTheWindowThatItStates() throws IOException {
        byte[] plain = new byte[12 << 20];
        System.arraycopy(PAGE, 0, plain, 0, PAGE.length);
        System.arraycopy(PAGE, 0, plain, plain.length - PAGE.length, PAGE.length);
        ByteArrayOutputStream frame = new ByteArrayOutputStream();
        try (OutputStream out = new ZstdOutputStream(frame).setLong(27)) {
            out.write(plain);
        }

        assertThat(frame.size())
                .as("the second copy is a match")
                .isLessThan(Zstd.compress(PAGE, PAGE.length).length * 3 / 2);
        assertThat(Arrays.mismatch(decompress(frame.toByteArray(), plain.length), plain))
                .isEqualTo(-1);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 300, 200_000})
    void writesWhatOthersRead(int size) throws IOException {
        try (InputStream in = new ZstdInputStream(new ByteArrayInputStream(Zstd.compress(PAGE, size)))) {
            assertThat(in.readAllBytes()).isEqualTo(Arrays.copyOf(PAGE, size));
        }
    }

    private static byte[] decompress(byte[] frame, int size) {
        byte[] plain = new byte[size];
        assertThat(new Zstd().decompress(frame, 0, frame.length, plain, size)).isEqualTo(size);
        return plain;
    }
}
