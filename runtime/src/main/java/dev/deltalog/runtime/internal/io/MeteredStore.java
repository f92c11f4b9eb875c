package dev.deltalog.runtime.internal.io;

import dev.deltalog.runtime.internal.report.Count;
import dev.deltalog.runtime.internal.report.Reporter;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.hadoop.fs.Path;

/** Counts each call for the operation that the calling thread works for. Only a table with a listener has one. */
record MeteredStore(Store store, Reporter reporter) implements Store {
    @Override
    public Path qualify(Path path) {
        return store.qualify(path);
    }

    @Override
    public boolean isRemote() {
        return store.isRemote();
    }

    @Override
    public List<StoredFile> list(Path directory, String firstName, Predicate<StoredFile> wanted) throws IOException {
        return meter().call(Count.LIST_CALLS, () -> store.list(directory, firstName, wanted));
    }

    @Override
    public boolean listsFromName(Path directory) throws IOException {
        return store.listsFromName(directory);
    }

    @Override
    public boolean keepsNames(Path directory) {
        return store.keepsNames(directory);
    }

    @Override
    public void forgetNames() {
        store.forgetNames();
    }

    @Override
    public Optional<StoredFile> stat(Path file) throws IOException {
        return meter().call(Count.STAT_CALLS, () -> store.stat(file));
    }

    @Override
    public boolean exists(Path path) throws IOException {
        return meter().call(Count.STAT_CALLS, () -> store.exists(path));
    }

    @Override
    public InputStream open(Path file) throws IOException {
        return meter().reading(meter().call(Count.OPEN_CALLS, () -> store.open(file)));
    }

    @Override
    public InputStream open(StoredFile file) throws IOException {
        return meter().reading(meter().call(Count.OPEN_CALLS, () -> store.open(file)));
    }

    @Override
    public RandomAccessInput openRandomAccess(StoredFile file) throws IOException {
        return meter().readingRanges(meter().call(Count.OPEN_CALLS, () -> store.openRandomAccess(file)));
    }

    @Override
    public boolean putIfAbsent(Path file, Content content) throws IOException {
        return meter().call(Count.WRITE_CALLS, () -> store.putIfAbsent(file, meter().writing(content)));
    }

    @Override
    public void overwrite(Path file, Content content) throws IOException {
        meter().run(Count.WRITE_CALLS, () -> store.overwrite(file, meter().writing(content)));
    }

    @Override
    public void delete(Path file) throws IOException {
        meter().run(Count.DELETE_CALLS, () -> store.delete(file));
    }

    @Override
    public <T> T onTree(Path root, boolean toWrite, TreeAccess.Call<T> call) throws IOException {
        return store.onTree(root, toWrite, tree -> call.on(meter().on(tree)));
    }

    @Override
    public void release() {
        store.release();
    }

    private StoreMeter meter() {
        return new StoreMeter(reporter.meter());
    }
}
