package dev.deltalog.runtime.internal.dv;

import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.RowIndexes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.UUID;

/** A new deletion vector file, while it is still in memory: a version byte, and then a frame for each vector. */
public final class VectorFile {
    static final byte FORMAT_VERSION = 1;

    private final UUID id = UUID.randomUUID();
    private final ByteArrayOutputStream content = new ByteArrayOutputStream();

    public VectorFile() {
        content.write(FORMAT_VERSION);
    }

    /** The descriptor can be followed once {@link VectorStore} has written this file. */
    public DeletionVectorDescriptor add(RowIndexes rows) {
        byte[] bytes = BitmapFormat.write(rows);
        int offset = content.size();
        if ((long) offset + bytes.length + VectorFrame.OVERHEAD > VectorStore.MAX_BYTES) {
            throw new DeltaLogException("The deletion vectors need more than 1 GiB; write fewer to one file");
        }
        content.writeBytes(VectorFrame.encode(bytes));
        return Descriptors.inFile(id, offset, bytes.length, rows);
    }

    public int size() {
        return content.size();
    }

    String name() {
        return Descriptors.fileName(id);
    }

    void writeTo(OutputStream out) throws IOException {
        content.writeTo(out);
    }
}
