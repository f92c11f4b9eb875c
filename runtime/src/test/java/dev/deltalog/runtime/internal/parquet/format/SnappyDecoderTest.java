package dev.deltalog.runtime.internal.parquet.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.xerial.snappy.Snappy;

/** The judge is Snappy's own native library. */
class SnappyDecoderTest {
    private static final int MARGIN = 40;

    private final Random random = new Random(26);

    @Test
    void givesBackWhatSnappyCompressed() throws IOException {
        for (int i = 0; i < 1000; i++) {
            byte[] page = page(i < 200 ? i : random.nextInt(i % 100 == 0 ? 200_000 : 3000));

            assertThat(decompress(Snappy.compress(page), page.length)).isEqualTo(page);
        }
    }

    @Test
    void agreesWithSnappyOnDamagedData() throws IOException {
        int refused = 0;
        for (int i = 0; i < 5000; i++) {
            byte[] page = page(random.nextInt(600));
            byte[] data = Snappy.compress(page);
            data[random.nextInt(data.length)] = (byte) random.nextInt();
            data = i % 10 == 0 ? Arrays.copyOf(data, 1 + random.nextInt(data.length + 2)) : data;
            boolean valid = Snappy.isValidCompressedBuffer(data) && Snappy.uncompressedLength(data) == page.length;
            refused += valid ? 0 : 1;

            assertThat(decompress(data, page.length)).isEqualTo(valid ? Snappy.uncompress(data) : null);
        }
        assertThat(refused).isBetween(500, 4500);
    }

    /** Snappy's compressor writes neither distances of four bytes, nor lengths in more bytes than they need. */
    @ParameterizedTest
    @ValueSource(strings = {"060461620f02000000", "06f801000061620102", "06fc0100000061620e0200"})
    void readsRareElements(String hex) {
        assertThat(decompress(HexFormat.of().parseHex(hex), 6)).isEqualTo("ababab".getBytes(UTF_8));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "8680808080800461620102", "06fcffffffff6162", "060461620fffffffff", "070461620102"})
    void refusesImpossibleNumbers(String hex) {
        assertThat(decompress(HexFormat.of().parseHex(hex), 6)).isNull();
    }

    /** Null if it is refused. Both arrays are longer than their data, as reused buffers are. */
    private byte @Nullable [] decompress(byte[] data, int size) {
        byte[] source = new byte[MARGIN + data.length + random.nextInt(2) * MARGIN];
        System.arraycopy(data, 0, source, MARGIN, data.length);
        byte[] target = new byte[size + random.nextInt(2) * MARGIN];
        Arrays.fill(target, (byte) 1);
        try {
            int produced = SnappyDecoder.decompress(source, MARGIN, data.length, target, size);
            assertThat(Arrays.copyOfRange(target, size, target.length)).doesNotContain(0);
            return produced == size ? Arrays.copyOf(target, size) : null;
        } catch (ParquetFormatException refused) {
            return null;
        }
    }

    /** Noise and repeats, of many lengths and distances. */
    private byte[] page(int size) {
        byte[] page = new byte[size];
        for (int at = 0; at < size; ) {
            int distance =
                    at == 0 || random.nextBoolean() ? 0 : 1 + random.nextInt(Math.min(at, 2 << random.nextInt(16)));
            for (int end = Math.min(size, at + 1 + random.nextInt(4 << random.nextInt(8))); at < end; at++) {
                page[at] = distance == 0 ? (byte) random.nextInt() : page[at - distance];
            }
        }
        return page;
    }
}
