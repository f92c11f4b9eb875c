package dev.deltalog.runtime.internal.io;

import dev.deltalog.runtime.internal.io.concurrent.HeapShare;
import dev.deltalog.runtime.internal.io.concurrent.MemoryBudget;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/** A file's whole content, which can be sent any number of times. It is in memory, and what exceeds that in a {@link SpillFile}. */
final class Spool implements Store.Content, AutoCloseable {

    private static final int BLOCK_BYTES = 1 << 16;

    private final ByteArrayOutputStream head = new ByteArrayOutputStream();
    private final SpillFile tail;
    private long tailBytes;

    private Spool(MemoryBudget budget) {
        this.tail = new SpillFile(budget, HeapShare.SPOOL);
    }

    static Spool of(Store.Content content) throws IOException {
        Spool spool = new Spool(content.budget());
        boolean complete = false;
        try {
            Publisher.writeBuffered(content, spool.new Filler());
            complete = true;
            return spool;
        } finally {
            if (!complete) {
                spool.close();
            }
        }
    }

    @Override
    public MemoryBudget budget() {
        return tail.budget();
    }

    long size() {
        return head.size() + tailBytes;
    }

    @Override
    public void writeTo(OutputStream out) throws IOException {
        head.writeTo(out);
        for (long start = 0; start < tailBytes; start += BLOCK_BYTES) {
            out.write(tail.read(start, ByteBuffer.allocate((int) Math.min(BLOCK_BYTES, tailBytes - start)))
                    .array());
        }
    }

    @Override
    public void close() {
        tail.close();
    }

    private final class Filler extends OutputStream {
        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            if (tailBytes == 0 && length <= tail.thresholdBytes() - head.size()) {
                head.write(bytes, offset, length);
            } else {
                tail.write(ByteBuffer.wrap(bytes, offset, length));
                tailBytes += length;
            }
        }
    }
}
