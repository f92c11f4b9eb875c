package dev.deltalog.runtime.internal.io;

import java.io.IOException;
import java.io.InputStream;

/**
 * Reads a listed file, and fails unless it has as many bytes as the listing said. Without this check, a read that
 * stopped at the end of a line would look like a shorter, valid commit.
 */
final class ListedInput extends InputStream {
    private final InputStream bytes;
    private final StoredFile file;
    private long delivered;

    ListedInput(InputStream bytes, StoredFile file) {
        this.bytes = bytes;
        this.file = file;
    }

    @Override
    public int read() throws IOException {
        int next = bytes.read();
        count(next < 0 ? -1 : 1);
        return next;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        return count(bytes.read(buffer, offset, length));
    }

    @Override
    public void close() throws IOException {
        bytes.close();
    }

    private int count(int read) throws IOException {
        if (read < 0 && delivered != file.size()) {
            throw new IOException("it was listed with " + file.size() + " bytes, but gave " + delivered
                    + ": the read was cut short, or the file was replaced. Take a new snapshot");
        }
        delivered += Math.max(read, 0);
        return read;
    }
}
