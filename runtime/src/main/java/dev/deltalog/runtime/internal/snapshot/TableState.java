package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.SetTransaction;
import dev.deltalog.model.VersionChecksum;
import dev.deltalog.model.internal.json.VersionChecksumJson;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.internal.checkpoint.AddQuery;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Lazy;
import dev.deltalog.runtime.internal.log.CommitChain;
import dev.deltalog.runtime.internal.log.CommitFile;
import dev.deltalog.runtime.internal.log.JsonRecordFiles;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.LogSegment;
import dev.deltalog.runtime.internal.log.Segments;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.log.UnusableFiles;
import dev.deltalog.runtime.internal.protocol.ProtocolSupport;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.snapshot.NonFileState.Part;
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
    private final Lazy<Optional<VersionChecksum>> nearestChecksum;
    private final Lazy<NonFileState> transactionsAndDomains;

    private TableState(
            TableContext table,
            ReplayPlan plan,
            Lazy<Optional<VersionChecksum>> nearestChecksum,
            NonFileState header,
            @Nullable NonFileState transactionsAndDomains) {
        this.table = table;
        this.plan = plan;
        this.nearestChecksum = nearestChecksum;
        this.protocol = required(header.protocol, "protocol", table, plan);
        this.metadata = required(header.metadata, "metaData", table, plan);
        this.transactionsAndDomains = transactionsAndDomains != null
                ? Lazy.of(transactionsAndDomains)
                : new Lazy<>(() -> NonFileState.read(plan, nearestChecksum.get(), Part.TRANSACTIONS_AND_DOMAINS));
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
        Lazy<Optional<VersionChecksum>> checksum = checksumOf(table, plan.segment());
        NonFileState header = NonFileState.read(plan, checksum.get(), Part.PROTOCOL_AND_METADATA);
        return new TableState(table, plan, checksum, header, null);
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

    /** The checksum of exactly this version, if the listing had a sound one. */
    public Optional<VersionChecksum> checksum() {
        Map.Entry<Long, StoredFile> file = plan.segment().checksum();
        return file != null && file.getKey() == version() ? nearestChecksum.get() : Optional.empty();
    }

    /** By application id, without those that have expired. */
    public Map<String, SetTransaction> transactions() {
        Map<String, SetTransaction> live = new TreeMap<>(transactionsAndDomains.get().transactions);
        TableProperty.SET_TRANSACTION_RETENTION.duration(metadata).ifPresent(retention -> {
            long cutOff = millisAgo(retention);
            live.values().removeIf(txn -> txn.getLastUpdated().orElse(Long.MIN_VALUE) <= cutOff);
        });
        return Collections.unmodifiableMap(live);
    }

    /** By name, without those that were removed. */
    public Map<String, DomainMetadata> domains() {
        Map<String, DomainMetadata> live = new TreeMap<>(transactionsAndDomains.get().domains);
        live.values().removeIf(DomainMetadata::isRemoved);
        return Collections.unmodifiableMap(live);
    }

    /** The live files. The caller closes the cursor. */
    public Batches<AddFile> adds(AddQuery query) {
        checkReadable();
        Optional<VersionChecksum> expected = query.filter() == null ? checksum() : Optional.empty();
        Batches<AddFile> files = new FileReplay<>(table, plan, new FileSelection.LiveFiles(query));
        return expected.isEmpty()
                ? files
                : new CheckedTotals(files, expected.get(), FileNames.checksumFile(table.logPath(), version()));
    }

    /** The tombstones that have not expired. The caller closes the cursor. */
    public Batches<RemoveFile> tombstones() {
        checkReadable();
        long cutOff = millisAgo(
                TableProperty.DELETED_FILE_RETENTION.duration(metadata).orElseThrow());
        return new FileReplay<>(table, plan, new FileSelection.Tombstones(cutOff));
    }

    /** The live files, as pieces that can be read elsewhere. */
    public List<Split> splits(AddQuery query) {
        checkReadable();
        return SplitPlanner.plan(table, plan.readyForFiles(), query);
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
        Segments.checkNothingNewerWasLost(table, listing, latest);
        if (latest == version()) {
            return this;
        }
        List<CommitFile> deltas = CommitChain.cover(table, listing, version() + 1, latest, UnusableFiles.NONE);
        CommitRange newCommits = CommitRange.of(table, deltas);
        Optional<NonFileState> known = transactionsAndDomains.ifComputed();
        NonFileState summary = new NonFileState();
        summary.addOlder(newCommits, known.isPresent() ? Part.TRANSACTIONS_AND_DOMAINS : Part.PROTOCOL_AND_METADATA);
        summary.protocol = summary.protocol == null ? protocol : summary.protocol;
        summary.metadata = summary.metadata == null ? metadata : summary.metadata;
        known.ifPresent(summary::addOlder);
        LogSegment next = Segments.extend(table, segment(), listing, deltas);
        return new TableState(
                table,
                plan.current().extendedTo(next, newCommits),
                checksumOf(table, next),
                summary,
                known.isPresent() ? summary : null);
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

    private static Lazy<Optional<VersionChecksum>> checksumOf(TableContext table, LogSegment segment) {
        Map.Entry<Long, StoredFile> file = segment.checksum();
        return file == null
                ? Lazy.of(Optional.empty())
                : new Lazy<>(() -> JsonRecordFiles.readIfValid(
                                table.storage(), file.getValue().path(), VersionChecksumJson.CODEC)
                        .filter(checksum -> checksum.getNumMetadata() == 1 && checksum.getNumProtocol() == 1));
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
