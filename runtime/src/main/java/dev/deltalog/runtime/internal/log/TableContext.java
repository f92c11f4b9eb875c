package dev.deltalog.runtime.internal.log;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.Secrets;
import dev.deltalog.runtime.CommitCatalog;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.StorageFinder;
import dev.deltalog.runtime.internal.io.Storages;
import dev.deltalog.runtime.internal.io.concurrent.MemoryBudget;
import dev.deltalog.runtime.internal.io.concurrent.OperationContext;
import dev.deltalog.runtime.internal.io.concurrent.Workers;
import dev.deltalog.runtime.internal.paths.FileKeys;
import dev.deltalog.runtime.internal.paths.LogPaths;
import dev.deltalog.runtime.internal.protocol.ProtocolSupport;
import dev.deltalog.runtime.internal.report.Reporter;
import java.time.Clock;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The location of a table, with the store, threads and options that are used to read and write it.
 *
 * @param elsewhere for the files that lie on another store than the table
 */
public record TableContext(
        Storage storage,
        StorageFinder elsewhere,
        Path root,
        Path logPath,
        FileKeys fileKeys,
        Workers workers,
        DeltaLogOptions options) {
    private static final String THREADS_SETTING = "deltalog.threads";

    // An object store is slow for each request but serves many at once, so the number of cores is no limit.
    private static final int REMOTE_THREADS = 32;

    public static TableContext of(Configuration configuration, Path path, DeltaLogOptions options) {
        Storage storage =
                Storages.forPath(configuration, path, options.getAtomicStore().orElse(null));
        return of(
                storage,
                new StorageFinder(configuration, null),
                FileKeys.from(configuration),
                configuration.getTrimmed(THREADS_SETTING),
                path,
                options);
    }

    /** For a caller without a configuration. On local disk, Hadoop's settings are not loaded. */
    public static TableContext of(Path path, DeltaLogOptions options) {
        if (!Storages.isLocal(path)) {
            return of(new Configuration(), path, options);
        }
        Storage disk = Storages.local();
        return options.getAtomicStore().isPresent()
                ? of(new Configuration(), disk.qualify(path), options)
                : of(disk, new StorageFinder(), FileKeys.LOCAL, null, path, options);
    }

    private static TableContext of(
            Storage storage,
            StorageFinder elsewhere,
            FileKeys fileKeys,
            @Nullable String threadsSetting,
            Path path,
            DeltaLogOptions options) {
        Path root = TableRoots.of(storage, path);
        int threads = options.getThreads().orElseGet(() -> configuredThreads(threadsSetting, storage));
        return new TableContext(
                        storage,
                        elsewhere,
                        root,
                        FileNames.logDirPath(root),
                        fileKeys,
                        new Workers(threads, options.getExecutor().orElse(null)),
                        options)
                .within(MemoryBudget.OF_HEAP);
    }

    /** Gives a new table's storage and threads one context, with the listener of its options. */
    public TableContext within(MemoryBudget budget) {
        Reporter reporter = new Reporter(root.toString(), options.getListener().orElse(null));
        OperationContext context = new OperationContext(reporter, budget);
        Workers counted = new Workers(workers.threads(), workers.executor(), context);
        return new TableContext(storage.in(context), elsewhere, root, logPath, fileKeys, counted, options);
    }

    public Reporter reporter() {
        return storage.reporter();
    }

    public MemoryBudget budget() {
        return storage.budget();
    }

    /** The storage that holds a data file or a deletion vector, given its qualified path. */
    public Storage storageOf(Path file) {
        return StorageFinder.onSameStore(root, file)
                ? storage
                : elsewhere.of(file).in(storage.context());
    }

    /** Another table, such as a clone, to be read with this one's settings, threads and clock. */
    public TableContext otherTable(Path otherRoot) {
        return new TableContext(
                storageOf(otherRoot),
                elsewhere,
                otherRoot,
                FileNames.logDirPath(otherRoot),
                fileKeys,
                workers,
                DeltaLogOptions.defaults().withClock(clock()));
    }

    /** The qualified location of a logged path. */
    public Path locate(String loggedPath) {
        return qualify(LogPaths.resolve(root, loggedPath));
    }

    /** A location without a scheme is on the default file system. */
    public Path qualify(Path file) {
        return file.toUri().getScheme() != null
                ? file
                : file.makeQualified(new Path(fileKeys.defaultFileSystem()).toUri(), root);
    }

    /** The same table, for work that must stop if a checksum disagrees with the log. */
    public TableContext withStrictChecksums() {
        return new TableContext(
                storage, elsewhere, root, logPath, fileKeys, workers, options.withStrictChecksums(true));
    }

    /** Fails if the caller has named its reader's features, and the version needs another. The library's own jobs never ask. */
    public void checkReaderFeatures(long version, Protocol protocol) {
        options.getReaderFeatures()
                .ifPresent(implemented -> ProtocolSupport.checkImplemented(
                        Secrets.hidePasswords("Cannot read the rows of " + root + " at version " + version),
                        protocol,
                        implemented));
    }

    public Clock clock() {
        return options.getClock();
    }

    public @Nullable CommitCatalog catalog() {
        return options.getCatalog().orElse(null);
    }

    private static int configuredThreads(@Nullable String configured, Storage storage) {
        String setting = configured != null ? configured : System.getProperty(THREADS_SETTING, "");
        if (setting.isEmpty()) {
            return Math.max(Runtime.getRuntime().availableProcessors(), storage.isRemote() ? REMOTE_THREADS : 1);
        }
        String problem = THREADS_SETTING + " must be a positive whole number, but is \"" + setting + "\"";
        try {
            int threads = Integer.parseInt(setting);
            if (threads < 1) {
                throw new DeltaLogException(problem);
            }
            return threads;
        } catch (NumberFormatException e) {
            throw new DeltaLogException(problem, e);
        }
    }
}
