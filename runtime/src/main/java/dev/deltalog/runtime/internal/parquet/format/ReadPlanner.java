package dev.deltalog.runtime.internal.parquet.format;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Plans the reads of one slice. A long range is read a buffer at a time, which bounds memory. Short ranges that lie
 * close together are read as one, which saves round trips.
 */
final class ReadPlanner {
    private static final int LOCAL_READ = 128 << 10;
    private static final int REMOTE_READ = 2 << 20;

    /** Reading this share of a buffer for nothing costs less than another call. */
    private static final int GAP_SHARE = 4;

    private final FileHandle input;
    private final FileBytes tail;
    private final int readSize;
    private final List<RangeReader> unread = new ArrayList<>();

    ReadPlanner(FileHandle input, FileBytes tail) {
        this.input = input;
        this.tail = tail;
        this.readSize = input.isRemote() ? REMOTE_READ : LOCAL_READ;
    }

    /** Announces a range. Nothing is read until some window is. */
    RangeReader open(long start, long end) {
        RangeReader window = new RangeReader(this, start, end);
        if (tail.holds(start, end)) {
            window.serveFrom(tail);
        } else if (end - start <= readSize) {
            unread.add(window);
        }
        return window;
    }

    FileHandle input() {
        return input;
    }

    int readSize() {
        return readSize;
    }

    /** Reads a short window whole, with its neighbours. False if the window is a long one. */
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
        FileBytes block = input.read(together.get(0).start(), end);
        for (RangeReader window : together) {
            window.serveFrom(block);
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
