package dev.deltalog.runtime.internal.segment;

import dev.deltalog.model.LastCheckpoint;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.internal.storage.StoredFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Chooses a version's files. The hint says where to start listing, and the listing decides. */
public final class Segments {
    private Segments() {}

    public static LogSegment latest(Table table, PassedOver passedOver) {
        LogListing listing = listFor(table, Long.MAX_VALUE, passedOver);
        Checkpoint checkpoint = newestCheckpoint(listing, Long.MAX_VALUE, passedOver);
        long version = Math.max(listing.latestCommit(), checkpoint == null ? -1 : checkpoint.version());
        checkNothingNewerWasLost(table, listing, version);
        if (version < 0) {
            throw passedOver.isEmpty()
                    ? VersionRange.noTable(table, listing)
                    : passedOver.explain(table.logPath() + " has no commit and no usable checkpoint");
        }
        return build(table, listing, version, passedOver);
    }

    public static LogSegment at(Table table, long version, PassedOver passedOver) {
        LogListing listing = listFor(table, version, passedOver);
        boolean outOfRange = version > listing.latestVersion()
                || (newestCheckpoint(listing, version, passedOver) == null && passedOver.isEmpty());
        if (outOfRange) {
            VersionRange.of(table, listing.firstVersion() == 0 ? listing : LogListing.from(table, 0))
                    .check(version);
        }
        return build(table, listing, version, passedOver);
    }

    /** The segment of the newest version in a listing that began at the version of {@code base}. */
    public static LogSegment extend(Table table, LogSegment base, LogListing listing, List<Delta> newDeltas) {
        long version = listing.latestVersion();
        if (!listing.checkpoints().isEmpty()) {
            return build(table, listing, version, PassedOver.NONE);
        }
        List<Delta> deltas = new ArrayList<>(base.deltas());
        deltas.addAll(newDeltas);
        Map.Entry<Long, StoredFile> checksum = listing.checksums().floorEntry(version);
        return new LogSegment(
                version,
                base.checkpoint(),
                deltas,
                listing.commits().get(version),
                checksum != null ? checksum : base.checksum());
    }

    /** A checksum is written after its commit, so one without a commit is the only trace of a lost one. */
    public static void checkNothingNewerWasLost(Table table, LogListing listing, long latest) {
        Map.Entry<Long, StoredFile> orphan = listing.checksums().higherEntry(latest);
        if (orphan != null && JsonLogFiles.checksum(table, orphan.getValue()).isPresent()) {
            throw new CorruptLogException("commit " + orphan.getKey() + " is missing, although "
                    + orphan.getValue().name() + " shows that it was made. Restore "
                    + FileNames.deltaFile(table.logPath(), orphan.getKey())
                    + ", or delete the checksum to give the commit up");
        }
    }

    private static LogListing listFor(Table table, long version, PassedOver passedOver) {
        long hinted = JsonLogFiles.hint(table).map(LastCheckpoint::getVersion).orElse(0L);
        if (hinted > 0 && hinted <= version) {
            LogListing recent = LogListing.from(table, hinted);
            if (newestCheckpoint(recent, version, passedOver) != null) {
                return recent;
            }
        }
        return LogListing.from(table, 0);
    }

    private static LogSegment build(Table table, LogListing listing, long version, PassedOver passedOver) {
        Checkpoint checkpoint = newestCheckpoint(listing, version, passedOver);
        long base = checkpoint == null ? -1 : checkpoint.version();
        Map.Entry<Long, StoredFile> checksum = listing.checksums().floorEntry(version);
        return new LogSegment(
                version,
                checkpoint,
                base == version ? List.of() : DeltaChain.cover(table, listing, base + 1, version, passedOver),
                listing.commits().get(version),
                checksum != null && checksum.getKey() >= base ? checksum : null);
    }

    private static @Nullable Checkpoint newestCheckpoint(LogListing listing, long version, PassedOver passedOver) {
        for (Checkpoint checkpoint : listing.checkpoints()) {
            if (checkpoint.version() <= version && !passedOver.contains(checkpoint.firstFile())) {
                return checkpoint;
            }
        }
        return null;
    }
}
