package dev.deltalog.runtime.internal.io.concurrent;

import java.util.concurrent.Semaphore;
import java.util.function.Consumer;

/** The size of each kind of buffer, for a heap of a given size. */
public final class MemoryBudget {
    public static final MemoryBudget OF_HEAP =
            new MemoryBudget(Runtime.getRuntime().maxMemory(), share -> {});

    private final long heapBytes;
    private final Consumer<HeapShare> onOverflow;
    private final int uploadMebibytes;
    private final Semaphore uploads;

    /** @param onOverflow hears, on any thread, that something did not fit in its share */
    public MemoryBudget(long heapBytes, Consumer<HeapShare> onOverflow) {
        this.heapBytes = heapBytes;
        this.onOverflow = onOverflow;
        this.uploadMebibytes = (int) Math.max(1, bytes(HeapShare.UPLOADS) >> 20);
        this.uploads = new Semaphore(uploadMebibytes, true);
    }

    public long bytes(HeapShare share) {
        return share.of(heapBytes);
    }

    /** Notes that a buffer is full, and goes on in its slower way. */
    public void overflowed(HeapShare share) {
        onOverflow.accept(share);
    }

    /** Waits for room, and gives what to release afterwards. An upload that exceeds the whole share goes alone. */
    public int reserveUpload(long bytes) throws InterruptedException {
        int mebibytes = (int) Math.min(uploadMebibytes, bytes >> 20);
        uploads.acquire(mebibytes);
        return mebibytes;
    }

    public void releaseUpload(int reserved) {
        uploads.release(reserved);
    }
}
