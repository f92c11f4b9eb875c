package dev.deltalog.runtime.internal.parquet;

import dev.deltalog.model.Action;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.SingleAction;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.internal.io.RandomAccessInput;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** Files in memory, and ways to read all of one. */
final class ParquetFixtures {
    static final String NAME = "00000000000000000007.checkpoint.parquet";
    static final String[] KINDS = {
        "protocol", "metaData", "txn", "domainMetadata", "sidecar", "checkpointMetadata", "add", "remove"
    };

    private ParquetFixtures() {}

    /** One file, with counts of what was done to it. */
    static final class Store {
        final byte[] bytes;
        boolean remote;
        IOException failure;
        int reads;
        long bytesRead;
        int largestRead;
        int openHandles;

        Store(byte[] bytes) {
            this.bytes = bytes;
        }

        ParquetLogFile open() {
            var storage = (dev.deltalog.runtime.internal.io.Store) Proxy.newProxyInstance(
                    Storage.class.getClassLoader(),
                    new Class<?>[] {dev.deltalog.runtime.internal.io.Store.class},
                    (proxy, method, arguments) -> method.getName().equals("isRemote") ? remote : handle());
            return ParquetLogFile.open(
                    new Storage(storage), new StoredFile(new Path("/t/_delta_log"), NAME, bytes.length, 0, ""));
        }

        private RandomAccessInput handle() {
            openHandles++;
            return new RandomAccessInput() {
                @Override
                public void readFully(long position, byte[] buffer, int offset, int length) throws IOException {
                    if (failure != null) {
                        throw failure;
                    }
                    if (position + length > bytes.length) {
                        throw new EOFException();
                    }
                    reads++;
                    bytesRead += length;
                    largestRead = Math.max(largestRead, length);
                    System.arraycopy(bytes, (int) position, buffer, offset, length);
                }

                @Override
                public void close() {
                    openHandles--;
                }
            };
        }
    }

    static ParquetLogFile open(byte[] bytes) {
        return new Store(bytes).open();
    }

    static byte[] write(CheckpointFormat format, List<? extends Action> actions) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            ParquetLogWriter writer = new ParquetLogWriter(out, format);
            for (Action action : actions) {
                writer.write(action);
            }
            writer.finish();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }

    static List<Action> actions(ParquetLogFile file) {
        return file.actions(KINDS).stream().map(SingleAction::unwrap).toList();
    }

    static List<AddFile> adds(ParquetLogFile file) {
        return drain(file.adds(file.all(), null, true));
    }

    static <T> List<T> drain(Batches<T> batches) {
        List<T> all = new ArrayList<>();
        try (batches) {
            for (List<T> batch = batches.next(); batch != null; batch = batches.next()) {
                all.addAll(batch);
            }
        }
        return all;
    }

    static AddFile.Builder add(String path) {
        return AddFile.builder()
                .path(path)
                .partitionValues(StringMap.of())
                .size(1)
                .modificationTime(2)
                .dataChange(false);
    }
}
