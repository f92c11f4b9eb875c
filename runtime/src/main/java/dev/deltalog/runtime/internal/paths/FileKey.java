package dev.deltalog.runtime.internal.paths;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.internal.ByteWords;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The identity of a logical file: its canonical path, and the id of its deletion vector. */
public final class FileKey {
    private static final long ODD_MULTIPLIER = 0x9E3779B97F4A7C15L;

    // This byte never occurs in UTF-8, so a path alone cannot equal a path that is followed by an id.
    private static final byte SEPARATOR = (byte) 0xFF;

    final byte[] bytes;
    private final int hash;

    FileKey(byte[] bytes) {
        this.bytes = bytes;
        this.hash = hash(bytes);
    }

    static FileKey create(String canonicalPath, Optional<DeletionVectorDescriptor> vector) {
        byte[] path = canonicalPath.getBytes(StandardCharsets.UTF_8);
        if (vector.isEmpty()) {
            return new FileKey(path);
        }
        byte[] id = vector.get().uniqueId().getBytes(StandardCharsets.UTF_8);
        byte[] both = Arrays.copyOf(path, path.length + 1 + id.length);
        both[path.length] = SEPARATOR;
        System.arraycopy(id, 0, both, path.length + 1, id.length);
        return new FileKey(both);
    }

    public static Optional<DeletionVectorDescriptor> vectorOf(FileAction action) {
        return action instanceof AddFile add
                ? add.getDeletionVector()
                : action instanceof RemoveFile remove ? remove.getDeletionVector() : Optional.empty();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FileKey key && Arrays.equals(bytes, key.bytes);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    // This hashes eight bytes at a time. String.hashCode takes several times as long on typical paths.
    private static int hash(byte[] bytes) {
        long state = bytes.length;
        int at = 0;
        for (; at <= bytes.length - Long.BYTES; at += Long.BYTES) {
            state = mix(state ^ ByteWords.get(bytes, at));
        }
        long rest = 0;
        for (; at < bytes.length; at++) {
            rest = rest << Byte.SIZE | (bytes[at] & 0xFF);
        }
        return (int) mix(mix(state ^ rest));
    }

    private static long mix(long state) {
        long product = state * ODD_MULTIPLIER;
        return product ^ product >>> Integer.SIZE;
    }
}
