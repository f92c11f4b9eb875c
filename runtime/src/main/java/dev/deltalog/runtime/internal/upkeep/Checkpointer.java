package dev.deltalog.runtime.internal.upkeep;

import dev.deltalog.model.Action;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.Metadata;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.files.LogFile;
import dev.deltalog.runtime.internal.checkpoint.CheckpointContent;
import dev.deltalog.runtime.internal.checkpoint.CheckpointWriter;
import dev.deltalog.runtime.internal.checkpoint.DamagedBaseException;
import dev.deltalog.runtime.internal.checkpoint.LastCheckpointWriter;
import dev.deltalog.runtime.internal.checkpoint.SupersededBaseException;
import dev.deltalog.runtime.internal.checkpoint.VersionFiles;
import dev.deltalog.runtime.internal.checkpoint.WrittenCheckpoint;
import dev.deltalog.runtime.internal.log.ListedCheckpoint;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.report.Count;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.text.Log;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Makes sure that a version has a valid checkpoint, a checksum that is counted afresh, and {@code _last_checkpoint}. */
public final class Checkpointer {
    /** A change to one file rewrites its whole sidecar, and every sidecar costs a full read a few requests. */
    private static final long ROWS_PER_SIDECAR = 50_000;

    private Checkpointer() {}

    /** Whether the commit of this version is to be followed by a checkpoint. */
    public static boolean isDue(long version, Metadata metadata) {
        return version > 0 && version % interval(metadata) == 0;
    }

    public static long interval(Metadata metadata) {
        TableProperty interval = TableProperty.CHECKPOINT_INTERVAL;
        return interval.number(interval.orDefault(metadata)).orElseThrow();
    }

    public static WrittenCheckpoint checkpoint(TableState state) {
        return checkpoint(state, ROWS_PER_SIDECAR);
    }

    public static WrittenCheckpoint checkpoint(TableState state, long rowsPerSidecar) {
        Supplier<LogListing> list = () -> LogListing.from(state.table(), state.version());
        return CheckpointReports.measure(state, () -> checkpoint(state, list, Optional.empty(), rowsPerSidecar));
    }

    /**
     * For a caller that has just listed the log to its end, from the state's version or an earlier one. It may also know the
     * files without a replay.
     */
    public static WrittenCheckpoint checkpoint(
            TableState state, LogListing listing, Optional<Supplier<VersionFiles>> known) {
        return CheckpointReports.measure(state, () -> checkpoint(state, () -> listing, known, ROWS_PER_SIDECAR));
    }

    private static WrittenCheckpoint checkpoint(
            TableState snapshot,
            Supplier<LogListing> list,
            Optional<Supplier<VersionFiles>> known,
            long rowsPerSidecar) {
        TableContext table = snapshot.table();
        WriteAccess.checkWritable(snapshot);
        Backfill.ifCatalogManaged(table, snapshot.protocol(), snapshot.version());
        LogListing listing = list.get();
        WriteAccess.checkSameTable(snapshot, listing);
        TableState state = snapshot.withoutIdentityCheck();
        WriteAccess.checkWritable(state);
        // A valid checkpoint is never replaced, because a reader may be halfway through it.
        Optional<WrittenCheckpoint> kept = existing(state, listing);
        if (kept.isPresent()) {
            SafetyGate.pass(state);
            FreshChecksum.countAndWrite(state);
        }
        boolean overDamagedFile = ofSameVersion(state, listing).anyMatch(Checkpointer::isClassic);
        WrittenCheckpoint checkpoint = kept.or(
                        () -> write(state, overDamagedFile, known.orElse(state::files), rowsPerSidecar))
                .or(() -> existing(state, LogListing.from(table, state.version())))
                .orElseThrow(
                        () -> new CorruptLogException("Another writer has just left a damaged checkpoint of version "
                                + state.version() + ". Try again"));
        if (listing.checkpoints().stream().noneMatch(other -> other.version() > state.version())) {
            LastCheckpointWriter.write(table, checkpoint);
        }
        return checkpoint;
    }

    /**
     * Replaces checkpoints of the state's version that may be well-formed, but are wrong. They go only once a right one is there.
     *
     * @param sound the log without them, from which the state was built
     */
    public static void replace(TableState state, LogListing sound, List<ListedCheckpoint> wrong) {
        WriteAccess.checkWritable(state);
        boolean overClassic = wrong.stream().anyMatch(Checkpointer::isClassic);
        if (overClassic || ofSameVersion(state, sound).findAny().isEmpty()) {
            write(state, overClassic, state::files, ROWS_PER_SIDECAR);
        }
        wrong.stream()
                .filter(checkpoint -> !isClassic(checkpoint))
                .flatMap(checkpoint -> checkpoint.files().stream())
                .forEach(file -> state.table().storage().delete(file.path()));
    }

    /** Encodes the checkpoint and drops the bytes. Returns whether a new one is needed. */
    public static boolean dryRun(TableState snapshot) {
        WriteAccess.checkWritable(snapshot);
        LogListing listing = LogListing.from(snapshot.table(), snapshot.version());
        WriteAccess.checkSameTable(snapshot, listing);
        TableState state = snapshot.withoutIdentityCheck();
        WriteAccess.checkWritable(state);
        return overSoundBase(() -> {
            VersionFiles files = state.files();
            CheckpointWriter.discard(state.table(), content(state, files, new FreshChecksum(state, files.sums())));
            return existing(state, listing).isEmpty();
        });
    }

    private static CheckpointContent content(TableState state, VersionFiles files, FreshChecksum checksum) {
        return new CheckpointContent(
                state.version(),
                state.protocol(),
                state.metadata(),
                state.live(Action.class),
                files,
                new GatedTally(state, checksum));
    }

    /** Passes the gate at the last moment, when the files have been counted anyway. */
    private record GatedTally(TableState state, CheckpointContent.Tally checksum) implements CheckpointContent.Tally {
        @Override
        public void count(List<? extends FileAction> actions) {
            checksum.count(actions);
        }

        @Override
        public void check() {
            checksum.check();
            SafetyGate.pass(state);
        }
    }

    private static boolean isClassic(ListedCheckpoint checkpoint) {
        return checkpoint.kind() instanceof LogFile.ClassicCheckpoint;
    }

    private static Stream<ListedCheckpoint> ofSameVersion(TableState state, LogListing listing) {
        return listing.checkpoints().stream().filter(checkpoint -> checkpoint.version() == state.version());
    }

    private static Optional<WrittenCheckpoint> existing(TableState state, LogListing listing) {
        return ofSameVersion(state, listing)
                .flatMap(checkpoint -> WrittenCheckpoint.inspect(state.table(), checkpoint).stream())
                .findFirst();
    }

    private static Optional<WrittenCheckpoint> write(
            TableState state, boolean overDamagedFile, Supplier<VersionFiles> files, long rowsPerSidecar) {
        return overSoundBase(() -> write(state, overDamagedFile, files.get(), rowsPerSidecar));
    }

    private static <R> R overSoundBase(Supplier<R> attempt) {
        while (true) {
            try {
                return attempt.get();
            } catch (DamagedBaseException e) {
                e.abandonBase();
            } catch (SupersededBaseException e) {
                Log.of(Checkpointer.class).debug("Writing every sidecar afresh", e);
            }
        }
    }

    private static Optional<WrittenCheckpoint> write(
            TableState state, boolean overDamagedFile, VersionFiles files, long rowsPerSidecar) {
        FreshChecksum checksum = new FreshChecksum(state, files.sums());
        CheckpointContent content = content(state, files, checksum);
        Optional<WrittenCheckpoint> written =
                Feature.V2_CHECKPOINT.isActive(state.protocol(), state.metadata()) && !overDamagedFile
                        ? Optional.of(CheckpointWriter.writeV2(state.table(), content, rowsPerSidecar))
                        : CheckpointWriter.writeClassic(state.table(), content, overDamagedFile);
        state.table().reporter().meter().add(Count.CHECKPOINTS_WRITTEN, written.isPresent() ? 1 : 0);
        written.ifPresent(unused -> checksum.write());
        return written.map(checkpoint -> {
            Set<String> dropped = state.unknownNamesPassedOver();
            dropped.addAll(checkpoint.dropped());
            return checkpoint.dropping(DroppedNames.report(checkpoint.file().path(), dropped));
        });
    }
}
