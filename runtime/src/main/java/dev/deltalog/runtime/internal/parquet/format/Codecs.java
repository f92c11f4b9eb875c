package dev.deltalog.runtime.internal.parquet.format;

import com.github.luben.zstd.Zstd;
import io.airlift.compress.Compressor;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.format.CompressionCodec;

/** Page compression, straight on the codec libraries: parquet-java's own route starts Hadoop's codec machinery. */
final class Codecs {
    private static final int GZIP_BUFFER = 8192;

    private Codecs() {}

    /** Fills exactly {@code size} bytes of the target. */
    static void decompress(CompressionCodec codec, ByteBuffer source, byte[] target, int size) throws IOException {
        byte[] bytes = source.array();
        int offset = source.arrayOffset() + source.position();
        int length = source.remaining();
        long produced = switch (codec) {
            case SNAPPY -> new SnappyDecompressor().decompress(bytes, offset, length, target, 0, size);
            case LZ4_RAW -> new Lz4Decompressor().decompress(bytes, offset, length, target, 0, size);
            case LZ4 -> framedLz4(source.slice(), target, size);
            case ZSTD -> Zstd.decompressByteArray(target, 0, size, bytes, offset, length);
            case GZIP -> gunzip(new ByteArrayInputStream(bytes, offset, length), target, size);
            default -> throw new Damage("the " + codec + " codec is not supported");
        };
        Damage.unless(produced == size, "a page does not decompress to its stated size");
    }

    /** Hadoop's framing: each block states its plain size, and each chunk in it its compressed size. */
    private static int framedLz4(ByteBuffer source, byte[] target, int size) {
        int produced = 0;
        while (source.hasRemaining()) {
            int blockEnd = produced + source.getInt();
            while (produced < blockEnd) {
                int length = source.getInt();
                int offset = source.arrayOffset() + source.position();
                source.position(source.position() + length);
                produced += new Lz4Decompressor()
                        .decompress(source.array(), offset, length, target, produced, size - produced);
            }
        }
        return produced;
    }

    private static int gunzip(InputStream source, byte[] target, int size) throws IOException {
        try (InputStream in = new GZIPInputStream(source, GZIP_BUFFER)) {
            int produced = in.readNBytes(target, 0, size);
            // Reading to the end is what checks gzip's own checksum.
            return in.read() < 0 ? produced : -1;
        }
    }

    static byte[] compress(CompressionCodec codec, byte[] plain) throws IOException {
        return switch (codec) {
            case UNCOMPRESSED -> plain;
            case SNAPPY -> compress(new SnappyCompressor(), plain);
            case LZ4_RAW -> compress(new Lz4Compressor(), plain);
            case ZSTD -> Zstd.compress(plain);
            case GZIP -> gzip(plain);
            default -> throw new IllegalArgumentException("Cannot write with the " + codec + " codec");
        };
    }

    private static byte[] compress(Compressor compressor, byte[] plain) {
        byte[] target = new byte[compressor.maxCompressedLength(plain.length)];
        return Arrays.copyOf(target, compressor.compress(plain, 0, plain.length, target, 0, target.length));
    }

    private static byte[] gzip(byte[] plain) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes, GZIP_BUFFER)) {
            out.write(plain);
        }
        return bytes.toByteArray();
    }
}
