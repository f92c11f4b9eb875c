package dev.deltalog.runtime;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.internal.protocol.ProtocolSupport;
import java.time.Clock;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The options of a {@link DeltaLog}. They are immutable: each {@code with} method returns a copy. */
public final class DeltaLogOptions {
    private static final DeltaLogOptions DEFAULTS =
            new DeltaLogOptions(null, null, Clock.systemUTC(), null, null, true, null, null);

    private final @Nullable Integer threads;
    private final @Nullable Executor executor;
    private final Clock clock;
    private final @Nullable CommitCatalog catalog;
    private final @Nullable AtomicStore atomicStore;
    private final boolean strictChecksums;
    private final @Nullable DeltaLogListener listener;
    private final @Nullable Set<String> readerFeatures;

    private DeltaLogOptions(
            @Nullable Integer threads,
            @Nullable Executor executor,
            Clock clock,
            @Nullable CommitCatalog catalog,
            @Nullable AtomicStore atomicStore,
            boolean strictChecksums,
            @Nullable DeltaLogListener listener,
            @Nullable Set<String> readerFeatures) {
        this.threads = threads;
        this.executor = executor;
        this.clock = clock;
        this.catalog = catalog;
        this.atomicStore = atomicStore;
        this.strictChecksums = strictChecksums;
        this.listener = listener;
        this.readerFeatures = readerFeatures;
    }

    /** The defaults: the system clock, the built-in stores, no catalog, and threads that the library starts itself. */
    public static DeltaLogOptions defaults() {
        return DEFAULTS;
    }

    /**
     * Sets how many threads one read may use. With 1, the calling thread does everything. The default is the Hadoop
     * setting or system property {@code deltalog.threads}; else the number of cores, and at least 32 on a remote store.
     */
    public DeltaLogOptions withThreads(int threads) {
        if (threads < 1) {
            throw new DeltaLogException("the number of threads must be at least 1, but is " + threads);
        }
        return new DeltaLogOptions(
                threads, executor, clock, catalog, atomicStore, strictChecksums, listener, readerFeatures);
    }

    /** Reads on this executor, and starts no threads. Any executor will do, as no task waits for another to start. */
    public DeltaLogOptions withExecutor(Executor executor) {
        return new DeltaLogOptions(
                threads,
                Objects.requireNonNull(executor),
                clock,
                catalog,
                atomicStore,
                strictChecksums,
                listener,
                readerFeatures);
    }

    /** Sets the clock that gives commits their time, and decides when tombstones, transactions and log files expire. */
    public DeltaLogOptions withClock(Clock clock) {
        return new DeltaLogOptions(
                threads,
                executor,
                Objects.requireNonNull(clock),
                catalog,
                atomicStore,
                strictChecksums,
                listener,
                readerFeatures);
    }

    /** Sets the catalog of a catalog-managed table. */
    public DeltaLogOptions withCatalog(CommitCatalog catalog) {
        return new DeltaLogOptions(
                threads,
                executor,
                clock,
                Objects.requireNonNull(catalog),
                atomicStore,
                strictChecksums,
                listener,
                readerFeatures);
    }

    /** Sets how files are published atomically, for a file system that this library does not know. */
    public DeltaLogOptions withAtomicStore(AtomicStore atomicStore) {
        return new DeltaLogOptions(
                threads,
                executor,
                clock,
                catalog,
                Objects.requireNonNull(atomicStore),
                strictChecksums,
                listener,
                readerFeatures);
    }

    /**
     * Sets whether a read fails with a {@link CorruptLogException} if a {@code .crc} file shows that the log is damaged, which is
     * the default. With false it gives what the log holds, which may lack files or have too many, and logs a warning.
     * Checkpoints, compactions, clean-up and vacuum refuse in either case.
     *
     * <p>Each kind of read checks as much as it can afford:
     *
     * <ul>
     *   <li>Unfiltered listings, aggregates and pages, restores and clones compare the number, size and deleted rows of the files
     *       with every {@code .crc} file since the checkpoint, at the end of the stream or on the last page. They also compare
     *       the other state if the commits are small, or a commit file is newer than its {@code .crc} file.
     *   <li>Unfiltered splits, and filtered scans over small commits, check that the commits lead to the newest {@code .crc}
     *       file.
     *   <li>Followers, change feeds and diffs check each commit that has a {@code .crc} file, if the version before has one too
     *       or the table has at most 1,000 files.
     * </ul>
     *
     * <p>A live path that is counted twice is no damage, until the commit that repeated it is cleaned up. Nor is the {@code .crc}
     * file of a commit that was rolled back and made again with another {@code txnId}.
     */
    public DeltaLogOptions withStrictChecksums(boolean strict) {
        return new DeltaLogOptions(threads, executor, clock, catalog, atomicStore, strict, listener, readerFeatures);
    }

    /** Sets who receives reports of the library's work, and of its progress. */
    public DeltaLogOptions withListener(DeltaLogListener listener) {
        return new DeltaLogOptions(
                threads,
                executor,
                clock,
                catalog,
                atomicStore,
                strictChecksums,
                Objects.requireNonNull(listener),
                readerFeatures);
    }

    /**
     * Names the table features that your reader of rows implements, such as {@code deletionVectors} and {@code columnMapping}.
     * The set may be empty. Whatever hands you files to read then throws {@link UnsupportedTableException} at a version whose
     * protocol lists or implies another, even one that is not in use yet: a scan's files, pages, splits and read spec,
     * {@link DeltaLog#changes} and {@code commitAt}, followers, change feeds, diffs and the bins of a rewrite. By default nothing is refused.
     *
     * <p>Features that concern only the log, such as {@code v2Checkpoint}, need no mention. Metadata, history, aggregates, partitions, writes
     * and the library's own jobs read no rows, and are never refused.
     *
     * @throws DeltaLogException if a name is not that of a known feature
     */
    public DeltaLogOptions withReaderFeatures(Set<String> features) {
        return new DeltaLogOptions(
                threads,
                executor,
                clock,
                catalog,
                atomicStore,
                strictChecksums,
                listener,
                ProtocolSupport.wireNames(features));
    }

    /** See {@link #withThreads}. */
    public Optional<Integer> getThreads() {
        return Optional.ofNullable(threads);
    }

    /** See {@link #withExecutor}. */
    public Optional<Executor> getExecutor() {
        return Optional.ofNullable(executor);
    }

    /** See {@link #withClock}. */
    public Clock getClock() {
        return clock;
    }

    /** See {@link #withCatalog}. */
    public Optional<CommitCatalog> getCatalog() {
        return Optional.ofNullable(catalog);
    }

    /** See {@link #withAtomicStore}. */
    public Optional<AtomicStore> getAtomicStore() {
        return Optional.ofNullable(atomicStore);
    }

    /** See {@link #withStrictChecksums}. */
    public boolean hasStrictChecksums() {
        return strictChecksums;
    }

    /** See {@link #withListener}. */
    public Optional<DeltaLogListener> getListener() {
        return Optional.ofNullable(listener);
    }

    /** See {@link #withReaderFeatures}. The names are spelled as in the specification. */
    public Optional<Set<String>> getReaderFeatures() {
        return Optional.ofNullable(readerFeatures);
    }
}
