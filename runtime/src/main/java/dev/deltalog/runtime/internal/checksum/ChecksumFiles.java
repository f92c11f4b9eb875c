package dev.deltalog.runtime.internal.checksum;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.VersionChecksum;
import dev.deltalog.model.internal.json.VersionChecksumJson;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.internal.io.IoFailures;
import dev.deltalog.runtime.internal.io.Store;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.log.JsonLogFiles;
import dev.deltalog.runtime.internal.log.JsonRecordFiles;
import dev.deltalog.runtime.internal.log.ListedChecksum;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.protocol.ProtocolSupport;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** Reads and writes a table's {@code .crc} files. */
public final class ChecksumFiles {
    private ChecksumFiles() {}

    /** The checksum of a version, unless it is absent or not valid. */
    public static Optional<VersionChecksum> read(TableContext table, long version) {
        return JsonRecordFiles.readIfValid(table.storage(), path(table, version), VersionChecksumJson.CODEC)
                .filter(ChecksumFiles::isValid);
    }

    /** The same, for a file that a listing has found. */
    public static Optional<VersionChecksum> read(TableContext table, StoredFile listed) {
        return JsonRecordFiles.readIfValid(table.storage(), listed, VersionChecksumJson.CODEC)
                .filter(ChecksumFiles::isValid);
    }

    /** A version that a catalog has ratified may get its checksum before its commit is published. */
    public static boolean mayPrecedeItsCommit(VersionChecksum checksum) {
        return checksum.getProtocol().filter(ProtocolSupport::isCatalogManaged).isPresent();
    }

    private static boolean isValid(VersionChecksum checksum) {
        return checksum.getNumMetadata() == 1 && checksum.getNumProtocol() == 1;
    }

    /**
     * Fails if a {@code .crc} file is newer than the latest version. A checksum is written after its commit, so that
     * commit must have been lost.
     */
    public static void checkNoCommitIsLost(TableContext table, LogListing listing, long latest) {
        Long orphan = listing.checksums().higherKey(latest);
        if (orphan != null
                && read(table, Objects.requireNonNull(listing.checksums().get(orphan)))
                        .filter(checksum -> !mayPrecedeItsCommit(checksum))
                        .isPresent()) {
            throw new CorruptLogException(
                    "commit " + orphan + " is missing, although "
                            + path(table, orphan).getName()
                            + " shows that it was made. Restore " + FileNames.deltaFile(table.logPath(), orphan)
                            + ", or delete the checksum to accept the loss of that commit. A vacuum may then delete the files that it added");
        }
    }

    /** Writes the checksum, unless the version has one. */
    public static boolean write(TableContext table, long version, VersionChecksum checksum) {
        return table.storage().putIfAbsent(path(table, version), contentOf(checksum));
    }

    /** For a checksum that was listed, and is needed as evidence. It is empty only if the file is malformed or really gone. */
    public static Optional<VersionChecksum> readUnlessMalformed(TableContext table, long version) {
        try {
            Path file = path(table, version);
            Optional<VersionChecksum> found = JsonRecordFiles.read(table.storage(), file, VersionChecksumJson.CODEC);
            if (found.isEmpty()
                    && !table.storage()
                            .list(
                                    table.logPath(),
                                    file.getName(),
                                    listed -> listed.name().equals(file.getName()))
                            .isEmpty()) {
                throw IoFailures.cannot(
                        "read " + file, new IOException("the store does not find it, but lists it. Try again"));
            }
            return found.filter(ChecksumFiles::isValid);
        } catch (CorruptLogException malformed) {
            return Optional.empty();
        }
    }

    /** Whether the transaction's id or the in-commit timestamp proves that the checksum was written for this commit. */
    public static boolean belongsTo(VersionChecksum checksum, Optional<CommitInfo> commit) {
        return checksum.getTxnId().isPresent()
                ? checksum.getTxnId().equals(commit.flatMap(CommitInfo::getTxnId))
                : checksum.getInCommitTimestamp().isPresent()
                        && checksum.getInCommitTimestamp().equals(commit.flatMap(CommitInfo::getInCommitTimestamp));
    }

    /** Whether the checksum names another transaction than the commit, which must then have taken that one's place. */
    public static boolean isOfAnotherCommit(VersionChecksum checksum, Optional<CommitInfo> commit) {
        return checksum.getTxnId().isPresent()
                && commit.flatMap(CommitInfo::getTxnId).isPresent()
                && !belongsTo(checksum, commit);
    }

    /**
     * Whether a checksum that disagrees with the log speaks against it. One that is older than its commit file may have outlived a
     * rollback, but cutting a commit also makes it newer. So it still counts if it has that commit's id, or neither has one.
     */
    public static boolean isEvidence(TableContext table, ListedChecksum listed, VersionChecksum checksum) {
        Optional<CommitInfo> info = Optional.ofNullable(listed.commit())
                .flatMap(commit -> JsonLogFiles.commitInfo(table.storage(), commit));
        return listed.isOlderThanCommit()
                ? checksum.getTxnId().equals(info.flatMap(CommitInfo::getTxnId))
                : !isOfAnotherCommit(checksum, info);
    }

    private static Path path(TableContext table, long version) {
        return FileNames.checksumFile(table.logPath(), version);
    }

    private static Store.Content contentOf(VersionChecksum checksum) {
        // If transactions can expire, the reader's clock decides which are live, so the checksum does not list them.
        boolean expire = checksum.getMetadata()
                .filter(TableProperty.SET_TRANSACTION_RETENTION::isSet)
                .isPresent();
        String json =
                VersionChecksumJson.CODEC.format(expire ? checksum.withSetTransactions(Optional.empty()) : checksum);
        return out -> out.write((json + "\n").getBytes(UTF_8));
    }
}
