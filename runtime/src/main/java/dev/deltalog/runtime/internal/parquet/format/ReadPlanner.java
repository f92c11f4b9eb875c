package dev.deltalog.runtime.internal.parquet.format;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Plans the reads of one {@link RowGroupSlice}. A long range is read a buffer at a time, which bounds memory. Short
 * ranges that lie close together are read in one request, which saves round trips.
 */
final class ReadPlanner {
    private static final int LOCAL_READ = 128 << 10;
    private static final int REMOTE_READ = 2 << 20;

    /** Two ranges are joined across a gap of up to a quarter of a buffer, which costs less than another request. */
    private static final int GAP_SHARE = 4;

    private final FileHandle handle;
    private final FileBytes tail;
    private final int readSize;
    private final List<RangeReader> unread = new ArrayList<>();

    ReadPlanner(FileHandle handle, FileBytes tail) {
        this.handle = handle;
        this.tail = tail;
        this.readSize = handle.isRemote() ? REMOTE_READ : LOCAL_READ;
    }

    /** Registers a range. Nothing is read yet, so that ranges registered later can be joined with it. */
    RangeReader open(long start, long end) {
        RangeReader range = new RangeReader(this, start, end);
        if (tail.holds(start, end)) {
            range.serveFrom(tail);
        } else if (end - start <= readSize) {
            unread.add(range);
        }
        return range;
    }

    FileHandle handle() {
        return handle;
    }

    int readSize() {
        return readSize;
    }

    /** Reads all of a short range, together with its neighbours. Returns false, and reads nothing, for a long range. */
    boolean readWhole(RangeReader wanted) {
        if (!unread.contains(wanted)) {
            return false;
        }
        unread.sort(Comparator.comparingLong(RangeReader::start));
        int first = unread.indexOf(wanted);
        int last = first;
        long end = wanted.end();
        while (last + 1 < unread.size() && joins(unread.get(last + 1), wanted.start(), end)) {
            end = Math.max(end, unread.get(++last).end());
        }
        while (first > 0 && joins(unread.get(first - 1), unread.get(first).start(), end)) {
            end = Math.max(end, unread.get(--first).end());
        }
        List<RangeReader> together = unread.subList(first, last + 1);
        FileBytes block = handle.read(together.get(0).start(), end);
        for (RangeReader range : together) {
            range.serveFrom(block);
        }
        together.clear();
        return true;
    }

    private boolean joins(RangeReader other, long start, long end) {
        long gap = Math.max(other.start() - end, start - other.end());
        long span = Math.max(end, other.end()) - Math.min(start, other.start());
        return gap <= readSize / GAP_SHARE && span <= readSize;
    }
}
