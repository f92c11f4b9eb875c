package dev.deltalog.runtime.internal.parquet.format;

import com.github.luben.zstd.Zstd;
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
final class Codec {
    private static final int GZIP_BUFFER = 8192;

    /** Native Snappy is 1.6 times as fast, but takes 40 ms to load, which a small table would never win back. */
    private static final long WORTH_NATIVE_CODE = 1 << 20;

    private final CompressionCodec kind;
    private long volume;
    private byte[] scratch = new byte[0];

    /** The volume is how many plain bytes are known to be coming. */
    Codec(CompressionCodec kind, long volume) {
        this.kind = kind;
        this.volume = volume;
    }

    CompressionCodec kind() {
        return kind;
    }

    boolean isNone() {
        return kind == CompressionCodec.UNCOMPRESSED;
    }

    /** Fills exactly {@code size} bytes of the target. */
    void decompress(ByteBuffer source, byte[] target, int size) throws IOException {
        byte[] bytes = source.array();
        int offset = source.arrayOffset() + source.position();
        int length = source.remaining();
        long produced = switch (kind) {
            case SNAPPY ->
                usesNativeSnappy()
                        ? NativeSnappy.decompress(bytes, offset, length, target, size)
                        : new SnappyDecompressor().decompress(bytes, offset, length, target, 0, size);
            case LZ4_RAW -> new Lz4Decompressor().decompress(bytes, offset, length, target, 0, size);
            case LZ4 -> framedLz4(source.slice(), target, size);
            case ZSTD -> Zstd.decompressByteArray(target, 0, size, bytes, offset, length);
            case GZIP -> gunzip(new ByteArrayInputStream(bytes, offset, length), target, size);
            default -> throw new ParquetFormatException("the " + kind + " codec is not supported");
        };
        ParquetFormatException.unless(produced == size, "a page does not decompress to its stated size");
    }

    private boolean usesNativeSnappy() {
        return volume >= WORTH_NATIVE_CODE && NativeSnappy.AVAILABLE;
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

    /** Compresses the first {@code size} bytes into a new array. */
    byte[] compress(byte[] plain, int size) throws IOException {
        volume += size;
        if (isNone() || kind == CompressionCodec.GZIP) {
            return isNone() ? Arrays.copyOf(plain, size) : gzip(plain, size);
        }
        // Snappy's worst case, a sixth more, is the worst of them.
        int bound = Math.toIntExact(size + size / 6L + 128);
        if (scratch.length < bound) {
            scratch = new byte[Buffers.withHeadroom(bound, 0)];
        }
        long length = switch (kind) {
            case SNAPPY ->
                usesNativeSnappy()
                        ? NativeSnappy.compress(plain, size, scratch)
                        : new SnappyCompressor().compress(plain, 0, size, scratch, 0, bound);
            case LZ4_RAW -> new Lz4Compressor().compress(plain, 0, size, scratch, 0, bound);
            case ZSTD -> Zstd.compressByteArray(scratch, 0, bound, plain, 0, size, Zstd.defaultCompressionLevel());
            default -> throw new IllegalArgumentException("Cannot write with the " + kind + " codec");
        };
        return Arrays.copyOf(scratch, (int) length);
    }

    private static byte[] gzip(byte[] plain, int size) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes, GZIP_BUFFER)) {
            out.write(plain, 0, size);
        }
        return bytes.toByteArray();
    }
}
