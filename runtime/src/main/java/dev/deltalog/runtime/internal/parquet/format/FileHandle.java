package dev.deltalog.runtime.internal.parquet.format;

import dev.deltalog.runtime.internal.io.IoFailures;
import dev.deltalog.runtime.internal.io.RandomAccessInput;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.text.Log;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Opens a file on the first read. I/O failures are unchecked, so that no decoder mistakes them for damaged data. */
public final class FileHandle implements AutoCloseable {
    private final Storage storage;
    private final StoredFile file;
    private @Nullable RandomAccessInput handle;

    FileHandle(Storage storage, StoredFile file) {
        this.storage = storage;
        this.file = file;
    }

    boolean isRemote() {
        return storage.isRemote();
    }

    FileBytes read(long from, long to) {
        byte[] bytes = new byte[Math.toIntExact(to - from)];
        read(from, bytes, 0, bytes.length);
        return new FileBytes(from, bytes);
    }

    void read(long position, byte[] buffer, int offset, int length) {
        try {
            if (handle == null) {
                handle = storage.store().openRandomAccess(file);
            }
            handle.readFully(position, buffer, offset, length);
        } catch (IOException e) {
            throw IoFailures.reading(file, e);
        } catch (RuntimeException e) {
            throw IoFailures.reading(file, new IOException(e));
        }
    }

    @Override
    public void close() {
        RandomAccessInput open = handle;
        handle = null;
        try {
            if (open != null) {
                open.close();
            }
        } catch (IOException e) {
            // What was read is still valid, so this is only a warning.
            Log.of(FileHandle.class).warn("Cannot close {}", file, e);
        }
    }
}
