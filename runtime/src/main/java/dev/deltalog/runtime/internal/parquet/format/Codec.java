package dev.deltalog.runtime.internal.parquet.format;

import dev.deltalog.model.DeltaLogException;
import io.airlift.compress.lz4.Lz4Decompressor;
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
import org.xerial.snappy.Snappy;
import org.xerial.snappy.SnappyError;

/**
 * Compresses and decompresses pages by calling the codec libraries directly. parquet-java's codec factory is slower to
 * start, and finds its codecs by reflection, which a minimized jar breaks.
 */
record Codec(CompressionCodec kind) {
    private static final int GZIP_BUFFER = 8192;
    private static final String SNAPPY_FOLDER = "org.xerial.snappy.tempdir";

    boolean isNone() {
        return kind == CompressionCodec.UNCOMPRESSED;
    }

    /** Fills exactly {@code size} bytes of the target. */
    void decompress(ByteBuffer source, byte[] target, int size, Zstd zstd) throws IOException {
        byte[] bytes = source.array();
        int offset = source.arrayOffset() + source.position();
        int length = source.remaining();
        long produced;
        try {
            produced = switch (kind) {
                case SNAPPY -> SnappyDecoder.decompress(bytes, offset, length, target, size);
                case LZ4_RAW -> new Lz4Decompressor().decompress(bytes, offset, length, target, 0, size);
                case LZ4 -> framedLz4(source.slice(), target, size);
                case ZSTD -> zstd.decompress(bytes, offset, length, target, size);
                case GZIP -> gunzip(new ByteArrayInputStream(bytes, offset, length), target, size);
                default ->
                    throw new ParquetFormatException(
                            "the " + kind + " codec is not supported (Snappy, gzip, zstd and LZ4 are)");
            };
        } catch (SnappyError | LinkageError e) {
            throw cannotLoad(e);
        }
        ParquetFormatException.unless(produced == size, "a page does not decompress to its stated size");
    }

    /** In Hadoop's framing, a block starts with its uncompressed size, and each of its chunks with the chunk's length. */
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

    /** Compresses the first {@code size} bytes into a new array. It may use {@code scratch}. */
    byte[] compress(byte[] plain, int size, ByteSink scratch) throws IOException {
        try {
            return switch (kind) {
                case UNCOMPRESSED -> Arrays.copyOf(plain, size);
                case SNAPPY -> snappy(plain, size, scratch.emptyArray(Snappy.maxCompressedLength(size)));
                case ZSTD -> Zstd.compress(plain, size);
                case GZIP -> gzip(plain, size);
                default -> throw new IllegalArgumentException("Cannot write with the " + kind + " codec");
            };
        } catch (SnappyError | LinkageError e) {
            throw cannotLoad(e);
        }
    }

    /** An {@code Error} would escape from a commit that succeeded, if only its checkpoint could not be written. */
    private DeltaLogException cannotLoad(Error cause) {
        String folder = System.getProperty(SNAPPY_FOLDER, System.getProperty("java.io.tmpdir"));
        String advice = kind == CompressionCodec.SNAPPY
                ? ". Its native library is unpacked into " + folder
                        + ", which must be writable and allow execution. Name another folder with -D" + SNAPPY_FOLDER
                        + "=FOLDER"
                : "";
        return new DeltaLogException("Cannot load the " + kind + " codec (" + cause + ")" + advice, cause);
    }

    private static byte[] snappy(byte[] plain, int size, byte[] room) throws IOException {
        return Arrays.copyOf(room, Snappy.compress(plain, 0, size, room, 0));
    }

    private static byte[] gzip(byte[] plain, int size) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes, GZIP_BUFFER)) {
            out.write(plain, 0, size);
        }
        return bytes.toByteArray();
    }
}
