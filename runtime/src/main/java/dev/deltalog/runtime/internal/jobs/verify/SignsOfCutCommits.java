package dev.deltalog.runtime.internal.jobs.verify;

import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.VersionChecksum;
import dev.deltalog.runtime.internal.checkpoint.CheckpointSlice;
import dev.deltalog.runtime.internal.checkpoint.OpenCheckpoint;
import dev.deltalog.runtime.internal.checksum.ChecksumFiles;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.paths.FileKey;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds signs that the commits are wrong, and not the checkpoint that disagrees with them. A commit that is cut at the end of a
 * line still parses. A checkpoint made from it would bring deleted rows back, or lose the only record of a file.
 */
final class SignsOfCutCommits {
    private final LogContents contents;
    private final LogListing listing;

    /** Whether a checkpoint is proven wrong. Later checksums may have been counted from it, and then prove nothing. */
    private boolean checksumsMayFollowCheckpoints;

    SignsOfCutCommits(LogContents contents, LogListing listing) {
        this.contents = contents;
        this.listing = listing;
    }

    /** The sign that speaks for the checkpoint, if there is one. */
    Optional<String> about(StoredFile file, OpenCheckpoint checkpoint, PlainState stored, PlainState replayed) {
        Optional<VersionChecksum> checksum = ChecksumFiles.read(contents.table(), stored.version());
        boolean backsCommits = agrees(checksum, replayed);
        boolean backsCheckpoint = agrees(checksum, stored);
        if (backsCommits && !backsCheckpoint) {
            checksumsMayFollowCheckpoints = true;
            return Optional.empty();
        }
        if (backsCheckpoint && !backsCommits && !checksumsMayFollowCheckpoints) {
            return Optional.of("the version's checksum agrees with it");
        }
        return Differences.summarize("records the removal of", "file", removedOnlyIn(checkpoint, replayed))
                .or(() -> Differences.summarize("is the only record of", "file", addedOnlyIn(stored, replayed)))
                .or(() -> Differences.summarize(
                        "may have outlived the tombstone of", "file", mayBeRemovedLongAgo(file, stored, replayed)));
    }

    /** The files that the checkpoint lacks, if the log is old enough for their tombstones to have expired before it. */
    private Stream<String> mayBeRemovedLongAgo(StoredFile checkpoint, PlainState stored, PlainState replayed) {
        TableProperty property = TableProperty.DELETED_FILE_RETENTION;
        Duration retention = replayed.metadata()
                .filter(property::isValid)
                .flatMap(property::duration)
                .orElse(Duration.ZERO);
        boolean mayHaveExpired = listing.commits().headMap(stored.version(), true).values().stream()
                .anyMatch(commit -> Duration.ofMillis(checkpoint.modificationTime() - commit.modificationTime())
                                .compareTo(retention)
                        >= 0);
        return mayHaveExpired ? replayed.filesNotIn(stored).map(PlainState.LiveFile::path) : Stream.empty();
    }

    private static boolean agrees(Optional<VersionChecksum> checksum, PlainState state) {
        return checksum.filter(content -> Differences.ofChecksum(content, state).isEmpty())
                .isPresent();
    }

    private Stream<String> removedOnlyIn(OpenCheckpoint checkpoint, PlainState replayed) {
        List<String> paths = new ArrayList<>();
        for (CheckpointSlice slice : checkpoint.slices()) {
            Cursors.forEach(slice.removes(contents.table().storage()), tombstone -> {
                if (replayed.files()
                        .find(tombstone.getPath(), tombstone.getDeletionVector().orElse(null))
                        .isPresent()) {
                    paths.add(tombstone.getPath());
                }
            });
        }
        return paths.stream();
    }

    private Stream<String> addedOnlyIn(PlainState stored, PlainState replayed) {
        Map<FileKey, String> unexplained = new HashMap<>();
        stored.filesNotIn(replayed)
                .forEach(file -> unexplained.put(contents.fileKeys().of(file.asAdd()), file.path()));
        for (long version = replayed.version(); replayed.hasRead(version) && !unexplained.isEmpty(); version--) {
            StoredFile commit = Objects.requireNonNull(listing.commits().get(version));
            contents.forEachLine(
                    commit, line -> line.getRemove().map(this::keyOf).ifPresent(unexplained::remove));
        }
        return unexplained.values().stream();
    }

    private FileKey keyOf(RemoveFile remove) {
        return contents.fileKeys().of(remove);
    }
}
