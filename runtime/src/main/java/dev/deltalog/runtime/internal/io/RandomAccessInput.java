package dev.deltalog.runtime.internal.io;

import java.io.Closeable;
import java.io.IOException;

/** An open file that is read by position, by one thread at a time. */
public interface RandomAccessInput extends Closeable {
    /** Fills the range, or throws {@link java.io.EOFException}. */
    void readFully(long position, byte[] buffer, int offset, int length) throws IOException;
}
