package dev.deltalog.runtime.internal.io;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * A store whose credentials expire. A client keeps the credentials that it started with, so new ones get a new client. If
 * there are none, a call throws an exception of this library, as nothing has reached the store.
 */
final class RenewingStore implements Store {
    private final RenewingConfiguration settings;
    private final Function<Configuration, Store> connect;
    private Configuration connectedWith;
    private Store store;

    RenewingStore(RenewingConfiguration settings, Function<Configuration, Store> connect) {
        this.settings = settings;
        this.connect = connect;
        this.connectedWith = settings.current(false);
        this.store = connect.apply(connectedWith);
    }

    private Store toRead() {
        return current(false);
    }

    private Store toWrite() {
        return current(true);
    }

    private synchronized Store current(boolean toWrite) {
        Configuration valid = settings.current(toWrite);
        if (!valid.equals(connectedWith)) {
            Store renewed = connect.apply(valid);
            store.release();
            store = renewed;
            connectedWith = valid;
        }
        return store;
    }

    @Override
    public Path qualify(Path path) {
        return toRead().qualify(path);
    }

    @Override
    public boolean isRemote() {
        return true;
    }

    @Override
    public List<StoredFile> list(Path directory, String firstName, Predicate<StoredFile> wanted) throws IOException {
        return toRead().list(directory, firstName, wanted);
    }

    @Override
    public boolean listsFromName(Path directory) throws IOException {
        return toRead().listsFromName(directory);
    }

    @Override
    public synchronized boolean keepsNames(Path directory) {
        return store.keepsNames(directory);
    }

    @Override
    public synchronized void forgetNames() {
        store.forgetNames();
    }

    @Override
    public Optional<StoredFile> stat(Path file) throws IOException {
        return toRead().stat(file);
    }

    @Override
    public boolean exists(Path path) throws IOException {
        return toRead().exists(path);
    }

    @Override
    public InputStream open(Path file) throws IOException {
        return toRead().open(file);
    }

    @Override
    public InputStream open(StoredFile file) throws IOException {
        return toRead().open(file);
    }

    @Override
    public RandomAccessInput openRandomAccess(StoredFile file) throws IOException {
        return new RenewingInput(file);
    }

    @Override
    public boolean putIfAbsent(Path file, Content content) throws IOException {
        return toWrite().putIfAbsent(file, content);
    }

    @Override
    public void overwrite(Path file, Content content) throws IOException {
        toWrite().overwrite(file, content);
    }

    @Override
    public <T> T onTree(Path root, boolean toWrite, TreeAccess.Call<T> call) throws IOException {
        return current(toWrite).onTree(root, toWrite, call);
    }

    @Override
    public void delete(Path file) throws IOException {
        toWrite().delete(file);
    }

    @Override
    public synchronized void release() {
        store.release();
    }

    /** A slow consumer may keep a checkpoint open for longer than credentials last, and each read is a new request. */
    private final class RenewingInput implements RandomAccessInput {
        private final StoredFile file;
        private Store openedOn;
        private RandomAccessInput input;

        RenewingInput(StoredFile file) throws IOException {
            this.file = file;
            this.openedOn = toRead();
            this.input = openedOn.openRandomAccess(file);
        }

        @Override
        public void readFully(long position, byte[] buffer, int offset, int length) throws IOException {
            Store valid = toRead();
            if (!valid.equals(openedOn)) {
                RandomAccessInput expired = input;
                input = valid.openRandomAccess(file);
                openedOn = valid;
                expired.close();
            }
            input.readFully(position, buffer, offset, length);
        }

        @Override
        public void close() throws IOException {
            input.close();
        }
    }
}
