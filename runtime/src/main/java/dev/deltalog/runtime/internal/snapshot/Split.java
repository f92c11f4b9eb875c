package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.internal.checkpoint.AddQuery;
import dev.deltalog.runtime.internal.checkpoint.CheckpointPiece;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.log.JsonLogFiles;
import dev.deltalog.runtime.internal.paths.FileKeySet;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A share of a version's live files, with all that it takes to read it alone. */
public abstract sealed class Split implements Serializable {
    private static final long serialVersionUID = 1L;

    public abstract Batches<AddFile> read(Storage storage);

    /** A piece of the checkpoint, and the files that commits have since spoken for. */
    static final class OfCheckpoint extends Split {
        private static final long serialVersionUID = 1L;

        private final CheckpointPiece piece;
        private final AddQuery query;
        private final FileKeySet superseded;
        private final String defaultFileSystem;

        OfCheckpoint(CheckpointPiece piece, AddQuery query, FileKeySet superseded, String defaultFileSystem) {
            this.piece = piece.detached();
            this.query = query;
            this.superseded = superseded;
            this.defaultFileSystem = defaultFileSystem;
        }

        @Override
        public Batches<AddFile> read(Storage storage) {
            return new FileSelection.LiveFiles(query)
                    .readUnlessSuperseded(piece, storage, superseded, defaultFileSystem);
        }

        @Override
        public String toString() {
            return piece.toString();
        }
    }

    /** A JSON file, and the positions of its adds that are live and pass the filter. */
    record LiveLines(StoredFile file, BitSet positions) implements Serializable {}

    /** Some commits or compactions. */
    static final class OfDeltas extends Split {
        private static final long serialVersionUID = 1L;

        private final List<LiveLines> deltas;
        private final AddQuery projection;

        OfDeltas(List<LiveLines> deltas, boolean withStats) {
            this.deltas = List.copyOf(deltas);
            this.projection = new AddQuery(null, withStats);
        }

        @Override
        public Batches<AddFile> read(Storage storage) {
            return Cursors.concat(
                    deltas, live -> new Picker(JsonLogFiles.replayedActions(storage, live.file()), live, projection));
        }

        @Override
        public String toString() {
            return deltas.get(0).file().name() + (deltas.size() > 1 ? " and " + (deltas.size() - 1) + " more" : "");
        }
    }

    private static final class Picker implements Batches<AddFile> {
        private final Batches<SingleAction> lines;
        private final LiveLines live;
        private final AddQuery projection;
        private int position;

        Picker(Batches<SingleAction> lines, LiveLines live, AddQuery projection) {
            this.lines = lines;
            this.live = live;
            this.projection = projection;
        }

        @Override
        public @Nullable List<AddFile> next() {
            if (position >= live.positions().length()) {
                return null;
            }
            List<SingleAction> batch = lines.next();
            if (batch == null) {
                throw changed();
            }
            List<AddFile> picked = new ArrayList<>();
            for (SingleAction line : batch) {
                if (live.positions().get(position++)) {
                    picked.add(line.getAdd().map(projection::apply).orElseThrow(this::changed));
                }
            }
            return picked;
        }

        @Override
        public void close() {
            lines.close();
        }

        private CorruptLogException changed() {
            return new CorruptLogException(live.file() + " has changed since the scan was planned");
        }
    }
}
