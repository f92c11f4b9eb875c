package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.SetTransaction;
import dev.deltalog.model.VersionChecksum;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.internal.checkpoint.AddQuery;
import dev.deltalog.runtime.internal.checksum.ChecksumFiles;
import dev.deltalog.runtime.internal.checksum.SegmentChecksum;
import dev.deltalog.runtime.internal.io.StoredFile;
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
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A table at one version. Protocol and metadata are known; all else is read when asked for. Thread-safe. */
public final class TableState {
    private final TableContext table;
    private final ReplayPlan plan;
    private final Protocol protocol;
    private final Metadata metadata;
    private final SegmentChecksum checksum;
    private final Lazy<NonFileState> nonFileState;
    private final boolean restsOnChecksum;

    /**
     * @param found has at least the protocol and the metadata, and all the rest if {@code extent} says so
     * @param restsOnChecksum whether one of those two may have come from a checksum
     */
    private TableState(
            TableContext table,
            ReplayPlan plan,
            SegmentChecksum checksum,
            NonFileState found,
            Extent extent,
            boolean restsOnChecksum) {
        this.table = table;
        this.protocol = required(found.protocol, "protocol", table, plan);
        this.metadata = required(found.metadata, "metaData", table, plan);
        this.plan = plan.current()
                .belongingTo(new TableIdentity(
                        table, metadata.getId(), plan.current().segment()));
        this.checksum = checksum;
        this.nonFileState = extent == Extent.WHOLE
                ? Lazy.of(found)
                : new Lazy<>(() -> NonFileState.read(this.plan.checked(), Extent.WHOLE));
        this.restsOnChecksum = restsOnChecksum;
    }

    public static TableState latest(TableContext table) {
        return load(table, ReplayPlan.latest(table));
    }

    public static TableState at(TableContext table, long version) {
        try {
            return of(table, Segments.at(table, version, UnusableFiles.NONE));
        } catch (CorruptLogException e) {
            // Debris can make a version that does not exist look like one whose commits are lost.
            LogListing listing = LogListing.from(table, 0);
            if (version > listing.latestCommit()) {
                Versions.range(table, listing).check(version);
            }
            throw e;
        }
    }

    /** The state that these files give. */
    public static TableState of(TableContext table, LogSegment segment) {
        return load(table, ReplayPlan.of(table, segment, UnusableFiles.NONE));
    }

    private static TableState load(TableContext table, ReplayPlan plan) {
        SegmentChecksum checksum = new SegmentChecksum(table, plan.segment());
        Protocol protocol =
                checksum.content().flatMap(VersionChecksum::getProtocol).orElse(null);
        Metadata metadata =
                checksum.content().flatMap(VersionChecksum::getMetadata).orElse(null);
        Extent extent = Extent.PROTOCOL_AND_METADATA;
        if (protocol == null || metadata == null) {
            return new TableState(table, plan, checksum, NonFileState.read(plan, extent), extent, false);
        }
        NonFileState found = new NonFileState();
        found.addOlder(plan.tail().after(checksum.version()), extent);
        found.addOlder(protocol, metadata);
        return new TableState(table, plan, checksum, found, extent, true);
    }

    /** The same version, with nothing taken from a checksum. Whatever is written back into the log must come from this. */
    public TableState fromLogAlone() {
        return restsOnChecksum ? new TableState(table, plan, checksum, nonFileState.get(), Extent.WHOLE, false) : this;
    }

    public TableContext table() {
        return table;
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
        return checksum;
    }

    /** The transactions and the domains, if they have been read. */
    public Optional<NonFileState> nonFileStateIfRead() {
        return nonFileState.ifComputed();
    }

    /** By application id, without those that have expired. */
    public Map<String, SetTransaction> transactions() {
        Map<String, SetTransaction> live = new TreeMap<>();
        nonFileState.get().transactions().forEach(txn -> live.put(txn.getAppId(), txn));
        TableProperty.SET_TRANSACTION_RETENTION.duration(metadata).ifPresent(retention -> {
            long cutOff = millisAgo(retention);
            live.values().removeIf(txn -> txn.getLastUpdated().orElse(Long.MIN_VALUE) <= cutOff);
        });
        return Collections.unmodifiableMap(live);
    }

    /** By name, without those that were removed. */
    public Map<String, DomainMetadata> domains() {
        Map<String, DomainMetadata> live = new TreeMap<>();
        nonFileState.get().liveDomains().forEach(domain -> live.put(domain.getDomain(), domain));
        return Collections.unmodifiableMap(live);
    }

    /** The live files. The caller closes the cursor. */
    public Batches<AddFile> adds(AddQuery query) {
        checkReadable();
        Batches<AddFile> files = new FileReplay<>(table, plan.checked(), new FileSelection.LiveFiles(query));
        return query.filter() == null ? checksum.checking(files) : files;
    }

    /** The tombstones that have not expired. The caller closes the cursor. */
    public Batches<RemoveFile> tombstones() {
        checkReadable();
        long cutOff = millisAgo(
                TableProperty.DELETED_FILE_RETENTION.duration(metadata).orElseThrow());
        return new FileReplay<>(table, plan.checked(), new FileSelection.Tombstones(cutOff));
    }

    /** The live files, as pieces that can be read elsewhere. */
    public List<Split> splits(AddQuery query) {
        checkReadable();
        return SplitPlanner.plan(table, plan.checked().readyForFiles(), query);
    }

    /** The newest state, reading only the commits since this one. */
    public TableState update() {
        return update(LogListing.from(table, version()));
    }

    /** The same, from a listing that began at this version. */
    public TableState update(LogListing listing) {
        long latest = listing.latestVersion();
        if (!isContinuedBy(listing)) {
            return latest(table);
        }
        ChecksumFiles.checkNoCommitIsLost(table, listing, latest);
        if (latest == version()) {
            return this;
        }
        List<CommitFile> deltas = CommitChain.cover(table, listing, version() + 1, latest, UnusableFiles.NONE);
        CommitRange newCommits = CommitRange.of(table, deltas);
        Optional<NonFileState> known = nonFileState.ifComputed();
        Extent extent = known.isPresent() ? Extent.WHOLE : Extent.PROTOCOL_AND_METADATA;
        NonFileState found = new NonFileState();
        found.addOlder(newCommits, extent);
        known.ifPresent(found::addOlder);
        found.addOlder(protocol, metadata);
        LogSegment next = Segments.extend(table, segment(), listing, deltas);
        return new TableState(
                table,
                plan.current().extendedTo(next, newCommits),
                new SegmentChecksum(table, next),
                found,
                extent,
                restsOnChecksum && known.isEmpty());
    }

    /**
     * Whether the listing still has the very commit that this state ends with, and each one since. If not, the log was
     * cleaned up or damaged, or the table was dropped and made again.
     */
    public boolean isContinuedBy(LogListing listing) {
        StoredFile known = plan.segment().commit();
        StoredFile listed = listing.commits().get(version());
        // A ratified commit moves when it is published, and the catalog vouches for it.
        boolean same = known != null && listed != null && (known.equals(listed) || isStaged(known) || isStaged(listed));
        return same && listing.commits().size() - 1 == listing.latestVersion() - version();
    }

    private boolean isStaged(StoredFile commit) {
        return !commit.directory().equals(table.logPath());
    }

    private void checkReadable() {
        ProtocolSupport.checkReadable(protocol, metadata, table.catalog() != null);
    }

    private long millisAgo(Duration retention) {
        Duration longest = Duration.ofMillis(Long.MAX_VALUE / 2);
        return table.clock().millis() - (retention.compareTo(longest) > 0 ? longest : retention).toMillis();
    }

    private static <T> T required(@Nullable T action, String name, TableContext table, ReplayPlan plan) {
        if (action == null) {
            throw plan.current()
                    .passedOver()
                    .explain("version " + plan.segment().version() + " of " + table.root() + " has no " + name
                            + " action, in its commits or a checkpoint");
        }
        return action;
    }
}
