package dev.deltalog.runtime.internal.io;

import dev.deltalog.runtime.internal.report.Count;
import dev.deltalog.runtime.internal.report.Meter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.hadoop.util.functional.CallableRaisingIOE;

/** Counts and times one operation's calls to a store, and its use of the files that those open. */
record StoreMeter(Meter meter) {
    interface Deed {
        void run() throws IOException;
    }

    <T> T call(Count kind, CallableRaisingIOE<T> call) throws IOException {
        meter.add(kind, 1);
        return timed(call);
    }

    void run(Count kind, Deed deed) throws IOException {
        meter.add(kind, 1);
        time(deed);
    }

    private <T> T timed(CallableRaisingIOE<T> call) throws IOException {
        long start = System.nanoTime();
        try {
            return call.apply();
        } finally {
            meter.add(Count.STORE_NANOS, System.nanoTime() - start);
        }
    }

    private void time(Deed deed) throws IOException {
        timed(() -> {
            deed.run();
            return true;
        });
    }

    InputStream reading(InputStream in) {
        return new InputStream() {
            @Override
            public int read() throws IOException {
                int next = timed(in::read);
                meter.add(Count.BYTES_READ, next < 0 ? 0 : 1);
                return next;
            }

            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                int read = timed(() -> in.read(buffer, offset, length));
                meter.add(Count.BYTES_READ, Math.max(0, read));
                return read;
            }

            @Override
            public void close() throws IOException {
                time(in::close);
            }
        };
    }

    RandomAccessInput readingRanges(RandomAccessInput in) {
        return new RandomAccessInput() {
            @Override
            public void readFully(long position, byte[] buffer, int offset, int length) throws IOException {
                run(Count.RANGE_CALLS, () -> in.readFully(position, buffer, offset, length));
                meter.add(Count.BYTES_READ, length);
            }

            @Override
            public void close() throws IOException {
                time(in::close);
            }
        };
    }

    /** The content is made during the store's call. Of that time, only the writes are the store's. */
    Store.Content writing(Store.Content content) {
        Store.Content timed = out -> {
            long start = System.nanoTime();
            try {
                content.writeTo(writingTo(out));
            } finally {
                meter.add(Count.STORE_NANOS, start - System.nanoTime());
            }
        };
        return timed.within(content.budget());
    }

    private OutputStream writingTo(OutputStream out) {
        return new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                time(() -> out.write(value));
                meter.add(Count.BYTES_WRITTEN, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                time(() -> out.write(bytes, offset, length));
                meter.add(Count.BYTES_WRITTEN, length);
            }

            @Override
            public void flush() throws IOException {
                time(out::flush);
            }
        };
    }

    TreeAccess on(TreeAccess tree) {
        return new TreeAccess() {
            @Override
            public void list(String directory, Consumer<TreeEntry> visitor) throws IOException {
                run(Count.LIST_CALLS, () -> tree.list(directory, visitor));
            }

            @Override
            public boolean listsDeep() {
                return tree.listsDeep();
            }

            @Override
            public void listDeep(String directory, Consumer<TreeEntry> visitor) throws IOException {
                run(Count.LIST_CALLS, () -> tree.listDeep(directory, visitor));
            }

            @Override
            public Optional<TreeEntry> entry(String path) throws IOException {
                return call(Count.STAT_CALLS, () -> tree.entry(path));
            }

            @Override
            public boolean hasLinks() {
                return tree.hasLinks();
            }

            @Override
            public Optional<String> target(String link) throws IOException {
                return call(Count.STAT_CALLS, () -> tree.target(link));
            }

            @Override
            public int deletesAtOnce() throws IOException {
                return tree.deletesAtOnce();
            }

            @Override
            public Map<String, String> delete(List<String> files) throws IOException {
                return call(Count.DELETE_CALLS, () -> tree.delete(files));
            }

            @Override
            public boolean deleteEmptyDirectory(String directory) throws IOException {
                return call(Count.DELETE_CALLS, () -> tree.deleteEmptyDirectory(directory));
            }
        };
    }
}
