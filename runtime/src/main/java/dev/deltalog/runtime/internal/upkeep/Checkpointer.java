package dev.deltalog.runtime.internal.upkeep;

import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.files.LogFile;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.log.ListedCheckpoint;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.ProtocolSupport;
import dev.deltalog.runtime.internal.snapshot.TableState;
import java.util.List;
import java.util.Optional;

/** Makes sure that a version has a sound checkpoint, a checksum, and the hint if it is the newest. */
public final class Checkpointer {
    private static final long ROWS_PER_SIDECAR = 500_000;

    private Checkpointer() {}

    public static WrittenCheckpoint checkpoint(TableState state) {
        return checkpoint(state, ROWS_PER_SIDECAR);
    }

    public static WrittenCheckpoint checkpoint(TableState state, long rowsPerSidecar) {
        TableContext table = state.table();
        WriteAccess.checkWritable(state);
        if (ProtocolSupport.isCatalogManaged(state.protocol())) {
            Backfill.upTo(table, state.version());
        }
        LogListing listing = LogListing.from(table, state.version());
        WriteAccess.checkSameTable(state, listing);
        // A sound one is never replaced: a reader may be halfway through it.
        WrittenCheckpoint checkpoint = existing(table, listing)
                .or(() -> write(state, listing, rowsPerSidecar))
                .or(() -> existing(table, LogListing.from(table, state.version())))
                .orElseThrow(
                        () -> new CorruptLogException("Another writer has just left a damaged checkpoint of version "
                                + state.version() + ". Try again"));
        if (listing.checkpoints().stream().noneMatch(other -> other.version() > state.version())) {
            LastCheckpointWriter.write(table, checkpoint);
        }
        return checkpoint;
    }

    private static List<ListedCheckpoint> atFirstVersion(LogListing listing) {
        return listing.checkpoints().stream()
                .filter(checkpoint -> checkpoint.version() == listing.firstVersion())
                .toList();
    }

    private static Optional<WrittenCheckpoint> existing(TableContext table, LogListing listing) {
        return atFirstVersion(listing).stream()
                .flatMap(checkpoint -> WrittenCheckpoint.inspect(table, checkpoint).stream())
                .findFirst();
    }

    private static Optional<WrittenCheckpoint> write(TableState state, LogListing listing, long rowsPerSidecar) {
        boolean v2 = Feature.V2_CHECKPOINT.isActive(state.protocol(), state.metadata());
        boolean damagedClassic = atFirstVersion(listing).stream()
                .anyMatch(checkpoint -> checkpoint.kind() instanceof LogFile.ClassicCheckpoint);
        try (FileRows rows = new FileRows(state)) {
            CheckpointWriter writer = new CheckpointWriter(state, rows);
            Optional<WrittenCheckpoint> written = v2 && !damagedClassic
                    ? Optional.of(writer.writeV2(rowsPerSidecar))
                    : writer.writeClassic(damagedClassic);
            StoredFile commit = listing.commits().get(state.version());
            if (written.isPresent() && commit != null && !listing.checksums().containsKey(state.version())) {
                Checksums.writeCounted(state, commit, rows.ledger());
            }
            return written;
        }
    }
}
