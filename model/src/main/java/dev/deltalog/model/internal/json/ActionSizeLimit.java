package dev.deltalog.model.internal.json;

import dev.deltalog.model.DeltaLogException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * Stops the parser once it has fetched too many bytes for one action. Jackson can limit a string or a whole file, but
 * not one of the values in a file.
 */
final class ActionSizeLimit extends FilterInputStream {
    private long fetched;

    ActionSizeLimit(InputStream bytes) {
        super(bytes);
    }

    void restartCount() {
        fetched = 0;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        if (fetched > JsonStrings.MAX_ACTION_BYTES) {
            throw new DeltaLogException(JsonErrors.TOO_LARGE);
        }
        int count = in.read(buffer, offset, length);
        fetched += count;
        return count;
    }
}
