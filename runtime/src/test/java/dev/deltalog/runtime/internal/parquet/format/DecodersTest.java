package dev.deltalog.runtime.internal.parquet.format;

import static org.assertj.core.api.Assertions.assertThat;

import io.airlift.compress.lz4.Lz4HadoopStreams;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.apache.parquet.format.CompressionCodec;
import org.junit.jupiter.api.Test;

class DecodersTest {
    @Property(seed = "7")
    void runsAgreeWithParquetJavasEncoder(
            @ForAll @IntRange(max = 32) int width,
            @ForAll @Size(max = 40) List<Integer> seeds,
            @ForAll @IntRange(max = 20) int stride)
            throws IOException {
        int[] values = seeds.stream()
                .flatMapToInt(seed ->
                        IntStream.range(0, seed % 3 == 0 ? 30 : 1).map(i -> (int) (seed & ((1L << width) - 1))))
                .toArray();
        ByteArrayOutputStream encoded = new ByteArrayOutputStream();
        try (var encoder = new RunLengthBitPackingHybridEncoder(width, 64, 1024, new HeapByteBufferAllocator())) {
            for (int value : values) {
                encoder.writeInt(value);
            }
            encoder.toBytes().writeAllTo(encoded);
        }

        RleDecoder runs = new RleDecoder(ByteBuffer.wrap(encoded.toByteArray()), width);
        for (int i = stride; i < values.length; i += stride + 1) {
            runs.skip(stride);
            assertThat(runs.next()).isEqualTo(values[i]);
        }
    }

    @Test
    void readsLevelsInTheDeprecatedBitPacking() throws IOException {
        // The example of Parquet's encoding specification, and one byte of values after it.
        ByteBuffer page = ByteBuffer.wrap(new byte[] {0b00000101, 0b00111001, 0b01110111, 42});
        Levels levels = new Levels(7);
        levels.decodePacked(page, 8);

        for (int i = 0; i < 8; i++) {
            assertThat(levels.get(i)).isEqualTo(i);
        }
        assertThat(page.get()).isEqualTo((byte) 42);
    }

    @Test
    void readsLz4InHadoopsFraming() throws IOException {
        byte[] plain = "day=2025-03-01/".repeat(500).getBytes(StandardCharsets.UTF_8);
        ByteArrayOutputStream framed = new ByteArrayOutputStream();
        try (OutputStream out = new Lz4HadoopStreams(1024).createOutputStream(framed)) {
            out.write(plain);
        }
        byte[] read = new byte[plain.length];
        new Codec(CompressionCodec.LZ4)
                .decompress(ByteBuffer.wrap(framed.toByteArray()), read, read.length, new Zstd());
        assertThat(read).isEqualTo(plain);
    }
}
