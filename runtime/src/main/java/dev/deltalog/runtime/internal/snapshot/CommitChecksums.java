package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.model.FileAction;
import dev.deltalog.model.VersionChecksum;
import dev.deltalog.runtime.internal.checksum.ChecksumFiles;
import dev.deltalog.runtime.internal.checksum.FileSums;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.log.CommitFile;
import dev.deltalog.runtime.internal.log.Listings;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.Segments;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.log.UnusableFiles;
import dev.deltalog.runtime.internal.protocol.Normalized;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Holds commits that are read in order against their checksums. It costs one read for each checksum, and a replay only where a
 * commit does not lead from the checksum before it to its own, or a small table lacks that earlier checksum.
 */
public final class CommitChecksums {
    /** Without the checksum of the version before, only a replay can check a commit. */
    private static final long FILES_OF_A_CHEAP_REPLAY = 1_000;

    private final TableContext table;
    private long lastVersion = -1;
    private Optional<VersionChecksum> last = Optional.empty();

    public CommitChecksums(TableContext table) {
        this.table = table;
    }

    /**
     * Fails if the commit has lost lines, as far as the checksums show and unless the options say to read anyway.
     *
     * @param listing has the commit and the version before it
     * @param after what is in force after the commit
     */
    public void check(LogListing listing, long version, Supplier<Stream<FileAction>> files, TableDefinition after) {
        if (!table.options().hasStrictChecksums() || !listing.checksums().containsKey(version)) {
            return;
        }
        Optional<VersionChecksum> before = lastVersion == version - 1 ? last : read(listing, version - 1);
        last = read(listing, version);
        lastVersion = version;
        if (last.isEmpty()) {
            return;
        }
        VersionChecksum own = last.get();
        if (before.isEmpty() && version > 0) {
            if (own.getNumFiles() <= FILES_OF_A_CHEAP_REPLAY) {
                replay(version);
            }
            return;
        }
        try (Stream<FileAction> actions = files.get()) {
            if (FileSums.addUp(before, actions, own)
                    && own.getProtocol().stream()
                            .allMatch(protocol -> Normalized.isSameState(protocol, after.protocol()))
                    && own.getMetadata().stream()
                            .allMatch(metadata -> Normalized.isSameState(metadata, after.metadata()))) {
                return;
            }
        }
        replay(version);
    }

    private Optional<VersionChecksum> read(LogListing listing, long version) {
        return Optional.ofNullable(listing.checksums().get(version))
                .flatMap(file ->
                        ChecksumFiles.read(table, file).or(() -> ChecksumFiles.readUnlessMalformed(table, version)));
    }

    private void replay(long version) {
        stateFromCommits(table, version, version).ifPresent(TableState::checkAllFiles);
    }

    /**
     * The last version of an inclusive range, read from the range's own commits, and from no checkpoint or compaction in their
     * place. It is empty if the log no longer has the version before the range.
     */
    public static Optional<TableState> stateFromCommits(TableContext table, long first, long last) {
        LogListing commits = withoutStandIns(
                Listings.reachingBack(
                        table,
                        first,
                        last,
                        listing -> Segments.isUnbroken(withoutStandIns(listing, first), last, UnusableFiles.NONE)),
                first);
        return Segments.isUnbroken(commits, last, UnusableFiles.NONE)
                ? Optional.of(TableState.of(table, Segments.build(table, commits, last, UnusableFiles.NONE)))
                : Optional.empty();
    }

    private static LogListing withoutStandIns(LogListing whole, long first) {
        return whole.without(Stream.concat(
                        whole.compactions().stream().map(CommitFile::file),
                        whole.checkpoints().stream()
                                .filter(checkpoint -> checkpoint.version() >= first)
                                .flatMap(checkpoint -> checkpoint.files().stream()))
                .map(StoredFile::name)
                .collect(Collectors.toSet()));
    }
}
