package dev.deltalog.runtime.internal.txn;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.VersionChecksum;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.ProtocolChangedException;
import dev.deltalog.runtime.TableNotFoundException;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.internal.checkpoint.AddQuery;
import dev.deltalog.runtime.internal.checksum.ChecksumFiles;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.paths.FileKey;
import dev.deltalog.runtime.internal.paths.Fingerprint;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.skipping.FileFilter;
import dev.deltalog.runtime.internal.snapshot.KnownCommit;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.upkeep.WriteAccess;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a transaction builds on: a snapshot, or nothing yet. */
public final class ReadSnapshot {
    private final TableContext table;
    private final Map<Long, KnownCommit> laterCommits = new ConcurrentHashMap<>();
    private @Nullable TableState state;

    /** The listing with which the commit began. */
    private @Nullable LogListing verified;

    private ReadSnapshot(TableContext table, @Nullable TableState state) {
        this.table = table;
        this.state = state;
    }

    public static ReadSnapshot of(TableState state) {
        return new ReadSnapshot(state.table(), state);
    }

    public static ReadSnapshot ofNewTable(TableContext table) {
        return new ReadSnapshot(table, null);
    }

    public TableState state() {
        if (state == null) {
            throw new IllegalStateException("The table is being created, so there is nothing to read");
        }
        return state;
    }

    /** Stops relying on a checksum for the protocol and the metadata, so that a wrong one can do no lasting harm. */
    public void confirmFromLog() {
        state = state == null ? null : state.fromLogAlone();
    }

    /** Goes on relying on a checksum only if it belongs to its commit. */
    void confirmChecksum() {
        if (state == null) {
            return;
        }
        try {
            state = state.confirmed();
        } catch (CorruptLogException | TableNotFoundException e) {
            // A table that was recreated or cleaned up since the snapshot is no damage, and the commit has its own
            // answer to that.
            LogListing listing = LogListing.from(table, version());
            WriteAccess.checkSameTable(state(), listing);
            if (listing.commits().containsKey(version())) {
                throw e;
            }
        }
    }

    /** Empty for a new table. */
    public Optional<TableDefinition> definition() {
        return Optional.ofNullable(state).map(known -> new TableDefinition(known.protocol(), known.metadata()));
    }

    public long version() {
        return state == null ? -1 : state.version();
    }

    /** Notes a commit after this version, which {@link #stateAt} then need not read. */
    public void learn(long version, KnownCommit commit) {
        laterCommits.put(version, commit);
    }

    /** The table at this version or a later one, reading as little as it can. */
    public TableState stateAt(long version) {
        if (state == null) {
            return TableState.at(table, version);
        }
        return version == version() ? state : stateAt(version, LogListing.between(table, version(), version));
    }

    /** The table at a later version, from a listing that starts at this one. */
    public TableState stateAt(long version, LogListing listing) {
        return state == null ? TableState.at(table, version) : state.advanceTo(version, listing, laterCommits);
    }

    public TableContext table() {
        return table;
    }

    public boolean isNew() {
        return state == null;
    }

    public long now() {
        return table.clock().millis();
    }

    public String pathKey(String loggedPath) {
        return table.fileKeys().canonical(loggedPath);
    }

    public Fingerprint pathPrint(FileAction file) {
        return Fingerprint.of(pathKey(file.getPath()));
    }

    public FileKey fileKey(FileAction file) {
        return table.fileKeys().of(file);
    }

    Stream<AddFile> files(@Nullable FileFilter filter, boolean withStats) {
        return state == null ? Stream.of() : Cursors.stream(state.adds(new AddQuery(filter, withStats)));
    }

    Stream<RemoveFile> tombstones() {
        return state == null ? Stream.of() : Cursors.stream(state.tombstones());
    }

    public Optional<DomainMetadata> domain(String name) {
        return state == null
                ? Optional.empty()
                : Optional.ofNullable(state.domains().get(name));
    }

    public Optional<VersionChecksum> checksum() {
        return state == null ? Optional.empty() : state.checksum().current();
    }

    /** The checksum of this version or a later one, unless it was left by a commit that another has replaced. */
    public Optional<VersionChecksum> checksumAt(long version) {
        if (version == version()) {
            return checksum().filter(checksum -> !ChecksumFiles.isOfAnotherCommit(checksum, state().commitInfo()));
        }
        Optional<CommitInfo> info = Stream.ofNullable(laterCommits.get(version))
                .flatMap(commit -> commit.nonFileActions().stream())
                .flatMap(line -> line.getCommitInfo().stream())
                .findFirst();
        return listed(LogListing::checksums, version)
                .map(file -> ChecksumFiles.read(table, file))
                .orElseGet(() -> ChecksumFiles.read(table, version))
                .filter(checksum -> info.isEmpty() || ChecksumFiles.belongsTo(checksum, info));
    }

    /** The published commit of this version or a later one. The store is asked only if it was not listed. */
    public Optional<StoredFile> publishedCommit(long version) {
        return listed(LogListing::commits, version)
                .filter(file -> file.inlineContent() == null && file.directory().equals(table.logPath()))
                .or(() -> table.storage().stat(FileNames.deltaFile(table.logPath(), version)));
    }

    private Optional<StoredFile> listed(Function<LogListing, Map<Long, StoredFile>> kind, long version) {
        return Optional.ofNullable(verified).map(kind).map(files -> files.get(version));
    }

    public boolean hasInCommitTimestamps() {
        return state != null && Feature.IN_COMMIT_TIMESTAMP.isActive(state.protocol(), state.metadata());
    }

    public Optional<Long> inCommitTimestamp() {
        // The checksum is the last resort, for a version of which only a checkpoint survives.
        return state().commitInfo()
                .flatMap(CommitInfo::getInCommitTimestamp)
                .or(() -> checksum().flatMap(VersionChecksum::getInCommitTimestamp));
    }

    /** When a published commit's file was written, or 0 if only a checkpoint of it survives. */
    public long fileTime(long version) {
        return publishedCommit(version).map(StoredFile::modificationTime).orElse(0L);
    }

    /** The newest version now, after making sure that the table is still this one. */
    public long verify(LogListing sinceThisVersion) {
        verified = sinceThisVersion;
        if (state != null) {
            WriteAccess.checkSameTable(state, sinceThisVersion);
            return sinceThisVersion.latestVersion();
        }
        if (sinceThisVersion.latestVersion() >= 0) {
            throw tableExists(sinceThisVersion.latestVersion());
        }
        if (!sinceThisVersion.checksums().isEmpty()
                || !sinceThisVersion.compactions().isEmpty()
                || !sinceThisVersion.incompleteCheckpoints().isEmpty()) {
            throw new CorruptLogException("Cannot create a table at " + table.root() + ": " + table.logPath()
                    + " holds files of an earlier one, which readers would take for the new one's. Delete them");
        }
        return -1;
    }

    /** The failure of a creation that finds a table in its place. */
    public ProtocolChangedException tableExists(long version) {
        return new ProtocolChangedException(
                "Cannot create " + table.root() + ": a table already exists there, at version " + version, version);
    }
}
