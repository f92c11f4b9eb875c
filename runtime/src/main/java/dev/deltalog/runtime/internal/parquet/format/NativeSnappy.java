package dev.deltalog.runtime.internal.parquet.format;

import java.io.IOException;
import org.slf4j.LoggerFactory;
import org.xerial.snappy.Snappy;

/** Snappy's native library, which loads when this class is first used, if the platform lets it. */
final class NativeSnappy {
    static final boolean AVAILABLE = load();

    private NativeSnappy() {}

    private static boolean load() {
        try {
            return Snappy.maxCompressedLength(0) > 0;
        } catch (Error e) { // It throws an Error of its own, or a LinkageError where /tmp forbids execution.
            LoggerFactory.getLogger(NativeSnappy.class).debug("Using Snappy in Java, as the native one failed", e);
            return false;
        }
    }

    /** Gives the size that the data states. Native code checks no bounds, so it runs only if that is {@code size}. */
    static int decompress(byte[] source, int offset, int length, byte[] target, int size) throws IOException {
        int stated = Snappy.uncompressedLength(source, offset, length);
        return stated == size ? Snappy.uncompress(source, offset, length, target, 0) : stated;
    }

    /** The target must have room for the worst case. */
    static int compress(byte[] plain, int size, byte[] target) throws IOException {
        return Snappy.compress(plain, 0, size, target, 0);
    }
}
