package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.model.Action;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.SetTransaction;
import dev.deltalog.model.VersionChecksum;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.ScanSplit;
import dev.deltalog.runtime.internal.checkpoint.AddQuery;
import dev.deltalog.runtime.internal.checkpoint.OpenCheckpoint;
import dev.deltalog.runtime.internal.checkpoint.VersionFiles;
import dev.deltalog.runtime.internal.checksum.ChecksumFiles;
import dev.deltalog.runtime.internal.checksum.FileSums;
import dev.deltalog.runtime.internal.checksum.SegmentChecksum;
import dev.deltalog.runtime.internal.checksum.SumsByVersion;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Lazy;
import dev.deltalog.runtime.internal.log.CommitChain;
import dev.deltalog.runtime.internal.log.CommitFile;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.LogSegment;
import dev.deltalog.runtime.internal.log.Segments;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.log.UnusableFiles;
import dev.deltalog.runtime.internal.protocol.ProtocolSupport;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.snapshot.NonFileState.Extent;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A table at one version. The protocol and metadata are loaded at once, and the rest on demand. It is thread-safe. */
public final class TableState {
    private final TableContext table;
    private final ReplayPlan plan;
    private final Protocol protocol;
    private final Metadata metadata;
    private final ChecksumCheck checksum;
    private final Lazy<NonFileState> nonFileState;
    private final Lazy<Optional<CommitInfo>> commitInfo;
    private final Basis basis;
    private final Lazy<Pages> pages = new Lazy<>(() -> new Pages(this));

    /** Where the protocol and the metadata came from. */
    private sealed interface Basis {}

    /** They may be those of a {@code .crc} file, which counts for a write only if it belongs to its commit. */
    private record FromChecksum(Lazy<Boolean> belongsToCommit) implements Basis {}

    private enum FromLog implements Basis {
        /** Each read of the store first checks that the table was not recreated. */
        CHECKING_IDENTITY,
        /** A listing has just shown the log to be this table's. */
        IDENTITY_KNOWN
    }

    /**
     * Creates the state from the non-file actions that have been read so far.
     *
     * @param found has at least the protocol and the metadata, and all the rest if {@code extent} says so
     */
    private TableState(
            TableContext table,
            ReplayPlan plan,
            ChecksumCheck checksum,
            NonFileState found,
            Extent extent,
            Lazy<Optional<CommitInfo>> commitInfo,
            Basis basis) {
        this.table = table;
        this.protocol = required(found.protocol(), "protocol", table, plan);
        this.metadata = required(found.metadata(), "metaData", table, plan);
        this.plan = plan.current()
                .belongingTo(TableIdentity.of(table, metadata, plan.current().segment()));
        this.checksum = checksum;
        this.nonFileState = extent == Extent.WHOLE
                ? Lazy.of(found)
                : new Lazy<>(() -> NonFileState.read(this.plan.checked(), Extent.WHOLE));
        this.commitInfo = commitInfo;
        this.basis = basis;
    }

    public static TableState latest(TableContext table) {
        return load(table, ReplayPlan.latest(table, null));
    }

    /** The same, without listing again if what has just been listed is enough. */
    public static TableState latest(TableContext table, LogListing listed) {
        return load(table, ReplayPlan.latest(table, listed));
    }

    public static TableState at(TableContext table, long version) {
        try {
            return of(table, Segments.at(table, version, UnusableFiles.NONE));
        } catch (CorruptLogException e) {
            // A stray checkpoint beyond the last commit can make a version that never existed look like a lost one.
            LogListing listing = LogListing.from(table, 0);
            if (version > listing.latestCommit()) {
                Versions.range(table, listing).check(version);
            }
            throw e;
        }
    }

    /** Loads the state from the files of this segment. */
    public static TableState of(TableContext table, LogSegment segment) {
        return load(table, ReplayPlan.of(table, segment, UnusableFiles.NONE));
    }

    private static TableState load(TableContext table, ReplayPlan plan) {
        ChecksumCheck check = new ChecksumCheck(table, plan.segment());
        SegmentChecksum checksum = check.newest();
        Protocol protocol =
                checksum.content().flatMap(VersionChecksum::getProtocol).orElse(null);
        Metadata metadata =
                checksum.content().flatMap(VersionChecksum::getMetadata).orElse(null);
        Extent extent = Extent.PROTOCOL_AND_METADATA;
        Lazy<Optional<CommitInfo>> info = plan.commits().commitInfo(plan.segment());
        if (protocol == null || metadata == null) {
            return new TableState(
                    table, plan, check, NonFileState.read(plan, extent), extent, info, FromLog.CHECKING_IDENTITY);
        }
        NonFileState found = new NonFileState();
        found.addOlder(plan.commits().after(checksum.version()), extent);
        found.addOlder(protocol, metadata);
        Lazy<Boolean> belongs =
                new Lazy<>(() -> checksum.version() == plan.segment().version()
                        ? ChecksumFiles.belongsTo(checksum.content().orElseThrow(), info.get())
                        : checksum.belongsToCommit());
        return new TableState(table, plan, check, found, extent, info, new FromChecksum(belongs));
    }

    /**
     * Returns this version for a write. A checksum may have outlived a commit that was rolled back, so it gives the protocol and
     * the metadata only if its commit vouches for it. That takes at most one read, the first time.
     */
    public TableState confirmed() {
        return basis instanceof FromChecksum source && !source.belongsToCommit().get() ? fromLogAlone() : this;
    }

    /**
     * Returns this version with nothing taken from a checksum. Anything that is written to the log must come from it.
     */
    public TableState fromLogAlone() {
        if (basis instanceof FromLog) {
            return this;
        }
        TableState fromLog = new TableState(
                table, plan, checksum, nonFileState.get(), Extent.WHOLE, commitInfo, FromLog.CHECKING_IDENTITY);
        if (!fromLog.metadata.getId().equals(metadata.getId())) {
            // Either the checksum is wrong, or the commits that were just read are another table's.
            identity().check();
        }
        return fromLog;
    }

    /**
     * Like {@link #fromLogAlone}, for work that has just listed the log and found this table there. Reads through the
     * result do not ask the store again whether the table was recreated, so it must not outlive that work.
     */
    public TableState withoutIdentityCheck() {
        NonFileState whole = nonFileState.ifComputed().orElseGet(() -> NonFileState.read(plan, Extent.WHOLE));
        return new TableState(table, plan, checksum, whole, Extent.WHOLE, commitInfo, FromLog.IDENTITY_KNOWN);
    }

    public TableContext table() {
        return table;
    }

    public TableIdentity identity() {
        return TableIdentity.of(table, metadata, segment());
    }

    public LogSegment segment() {
        return plan.current().segment();
    }

    public long version() {
        return plan.segment().version();
    }

    public Protocol protocol() {
        return protocol;
    }

    public Metadata metadata() {
        return metadata;
    }

    public SegmentChecksum checksum() {
        return checksum.newest();
    }

    /** The {@code commitInfo} of this version, if it has one and its commit file survives. */
    public Optional<CommitInfo> commitInfo() {
        return commitInfo.get();
    }

    /** The whole non-file state, if it has been read. */
    public Optional<NonFileState> nonFileStateIfRead() {
        return nonFileState.ifComputed();
    }

    /** The non-file state of one kind, or of all with {@code Action.class}, without removals and expired transactions. */
    public <A extends Action> List<A> live(Class<A> kind) {
        return nonFileState.get().live(kind).stream()
                .filter(Expiry.unexpired(metadata, table.clock()))
                .toList();
    }

    /** The live transactions by application id. */
    public Map<String, SetTransaction> transactions() {
        Map<String, SetTransaction> all = nonFileState.get().transactions();
        if (!TableProperty.SET_TRANSACTION_RETENTION.isSet(metadata)) {
            return all;
        }
        Map<String, SetTransaction> unexpired = new TreeMap<>(all);
        unexpired.values().removeIf(Expiry.unexpired(metadata, table.clock()).negate());
        return Collections.unmodifiableMap(unexpired);
    }

    /** The live transaction of one application. */
    public Optional<SetTransaction> transaction(String appId) {
        return Optional.ofNullable(nonFileState.get().transactions().get(appId))
                .filter(Expiry.unexpired(metadata, table.clock()));
    }

    /** The live domains by name. */
    public Map<String, DomainMetadata> domains() {
        return nonFileState.get().domains();
    }

    /**
     * The names in this version's log files that its actions do not carry: unknown actions, and the unknown columns of its
     * checkpoint. Ask after a replay of the files, which is what finds the former.
     */
    public Set<String> unknownNamesPassedOver() {
        ReplayPlan current = plan.current();
        Set<String> names = current.commits().unknownActions();
        current.tryCheckpoint(OpenCheckpoint::unknownNames).ifPresent(names::addAll);
        return names;
    }

    /** The live files. The caller closes the cursor. */
    public Batches<AddFile> adds(AddQuery query) {
        checkReadable();
        return checksum.checking(planToRead(), new FileSelection.LiveFiles(query, table.reporter()));
    }

    /**
     * Fails if the log disagrees with a checksum of the segment, whatever the options say, unless live paths that were counted
     * twice explain that. It costs a listing of the files, unless one has been checked.
     */
    public void checkAgainstChecksum() {
        if (!checksum.hasPassed(segment())) {
            checksum.require(planToRead(), null);
        }
    }

    /** The same without a listing, for a caller that has read {@link #files} to the end and counted these live files. */
    public void checkAgainstChecksum(FileSums counted, @Nullable SumsByVersion sums) {
        checksum.require(planToRead(), sums == null ? null : new FileCount(counted, sums));
    }

    /** Checks as a listing of all the files does. */
    void checkAllFiles() {
        checksum.byReplay(plan.current());
    }

    /** Checks as a filtered scan does. */
    void checkIfCheap() {
        checksum.ifCheap(plan.current());
    }

    /** The tombstones that have not expired. The caller closes the cursor. */
    public Batches<RemoveFile> tombstones() {
        return tombstonesSince(Expiry.tombstoneCutOff(metadata, table.clock()));
    }

    /** The tombstones from a time on, as far as this version's checkpoint has kept them. */
    public Batches<RemoveFile> tombstonesSince(long cutOff) {
        checkReadable();
        return new FileReplay<>(table, planToRead(), new FileSelection.Tombstones(cutOff));
    }

    /** The live files and the unexpired tombstones, for a checkpoint. */
    public VersionFiles files() {
        checkReadable();
        SumsByVersion sums = checksum.needsFiles(segment()) ? new SumsByVersion() : null;

        return FileReplay.apartFromCheckpoint(
                table,
                planToRead().readyForFiles(null),
                new FileSelection.Everything(Expiry.tombstoneCutOff(metadata, table.clock())),
                sums);
    }

    /** Divides the live files into splits that can be read in other JVMs. */
    public List<ScanSplit> splits(AddQuery query) {
        checkReadable();
        List<ScanSplit> splits =
                SplitPlanner.plan(table, version(), planToRead().readyForFiles(query.filter()), query);
        if (query.filter() == null) {
            checksum.byCommits(plan.current());
        } else {
            checkIfCheap();
        }
        return splits;
    }

    /** The live files, a page at a time. */
    public Pages pages() {
        checkReadable();
        return pages.get();
    }

    /** Returns the newest state. It reads only the commits since this version, if they are all still there. */
    public TableState update() {
        LogListing listing = LogListing.from(table, version());
        return Segments.continues(table, plan.segment(), listing)
                ? extendTo(listing, Map.of())
                : latest(table, listing);
    }

    /**
     * Returns a later version of this table. It fails if the table was dropped and recreated.
     *
     * @param listing starts at this version
     * @param known the commits that need not be read, by version
     */
    public TableState advanceTo(long version, LogListing listing, Map<Long, KnownCommit> known) {
        LogListing part = listing.upTo(version);
        if (Segments.continues(table, plan.segment(), part) && part.latestVersion() == version) {
            return extendTo(part, known);
        }
        identity().check();
        return at(table, version);
    }

    private TableState extendTo(LogListing listing, Map<Long, KnownCommit> knownCommits) {
        long latest = listing.latestVersion();
        ChecksumFiles.checkNoCommitIsLost(table, listing, latest);
        if (latest == version()) {
            return this;
        }
        List<CommitFile> commitFiles = CommitChain.cover(table, listing, version() + 1, latest, UnusableFiles.NONE);
        CommitRange newCommits = CommitRange.of(table, commitFiles);
        newCommits.learn(knownCommits);
        Optional<NonFileState> known = nonFileState.ifComputed();
        Extent extent = known.isPresent() ? Extent.WHOLE : Extent.PROTOCOL_AND_METADATA;
        NonFileState found = new NonFileState();
        found.addOlder(newCommits, extent);
        known.ifPresent(found::addOlder);
        found.addOlder(protocol, metadata);
        LogSegment next = Segments.extend(table, segment(), listing, commitFiles);
        return new TableState(
                table,
                plan.current().extendedTo(next, newCommits),
                checksum.extended(segment(), next),
                found,
                extent,
                newCommits.commitInfo(next),
                basis instanceof FromChecksum && known.isEmpty() ? basis : FromLog.CHECKING_IDENTITY);
    }

    ReplayPlan planToRead() {
        return basis == FromLog.IDENTITY_KNOWN ? plan.current() : plan.checked();
    }

    /** Fails if the table needs a reader feature that is unknown, or a catalog. */
    public void checkReadable() {
        ProtocolSupport.checkReadable(protocol, metadata, table.catalog() != null);
    }

    private static <T> T required(@Nullable T action, String name, TableContext table, ReplayPlan plan) {
        if (action == null) {
            throw plan.current()
                    .unusable()
                    .explain("version " + plan.segment().version() + " of " + table.root() + " has no " + name
                            + " action, in its commits or a checkpoint");
        }
        return action;
    }
}
