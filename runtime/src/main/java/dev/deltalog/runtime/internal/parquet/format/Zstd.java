package dev.deltalog.runtime.internal.parquet.format;

import io.airlift.compress.zstd.ZstdCompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Zstandard (RFC 8878) in pure Java. The native library would be a sixth of the runtime's weight. */
final class Zstd {
    private static final int FRAME_HEADER_DESCRIPTOR = 4;
    private static final int SINGLE_SEGMENT_FLAG = 0x20;
    private static final int WINDOW_DESCRIPTOR = 5;
    private static final int WINDOW_OF_8_MIB = 13 << 3;

    /** It has large tables, so the pages that one thread reads share it. */
    private @Nullable ZstdDecompressor decompressor;

    static byte[] compress(byte[] plain, int size) {
        ZstdCompressor compressor = new ZstdCompressor();
        byte[] frame = new byte[compressor.maxCompressedLength(size)];
        return Arrays.copyOf(frame, compressor.compress(plain, 0, size, frame, 0, frame.length));
    }

    /**
     * Returns the number of bytes that it produced.
     *
     * <p>aircompressor refuses a frame that asks for a window above 8 MiB, as those of levels 20 to 22 do. The window
     * only tells a streaming reader how much output to keep. All of it is kept here, so the frame may state less.
     */
    int decompress(byte[] source, int offset, int length, byte[] target, int size) {
        if (decompressor == null) {
            decompressor = new ZstdDecompressor();
        }
        if (length <= WINDOW_DESCRIPTOR
                || (source[offset + FRAME_HEADER_DESCRIPTOR] & SINGLE_SEGMENT_FLAG) != 0
                || (source[offset + WINDOW_DESCRIPTOR] & 0xFF) <= WINDOW_OF_8_MIB) {
            return decompressor.decompress(source, offset, length, target, 0, size);
        }
        byte[] frame = Arrays.copyOfRange(source, offset, offset + length);
        frame[WINDOW_DESCRIPTOR] = WINDOW_OF_8_MIB;
        return decompressor.decompress(frame, 0, length, target, 0, size);
    }
}
