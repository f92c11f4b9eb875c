package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.internal.checkpoint.AddQuery;
import dev.deltalog.runtime.internal.checkpoint.CheckpointSlice;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.log.JsonLogFiles;
import dev.deltalog.runtime.internal.paths.FileKeySet;
import dev.deltalog.runtime.internal.paths.FileKeys;
import dev.deltalog.runtime.internal.report.Reporter;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some of a version's live files, with everything that is needed to read them in another JVM. */
public abstract sealed class Split implements Serializable {
    private static final long serialVersionUID = 1L;

    public abstract Batches<AddFile> read(Storage storage);

    /** A slice of the checkpoint, with the keys of the files that later commits added or removed. */
    static final class OfCheckpoint extends Split {
        private static final long serialVersionUID = 1L;

        private final CheckpointSlice slice;
        private final AddQuery query;
        private final FileKeySet superseded;
        private final String defaultFileSystem;

        OfCheckpoint(CheckpointSlice slice, AddQuery query, FileKeySet superseded, FileKeys fileKeys) {
            this.slice = slice.detached();
            this.query = query;
            this.superseded = superseded;
            this.defaultFileSystem = fileKeys.defaultFileSystem();
        }

        @Override
        public Batches<AddFile> read(Storage storage) {
            return new FileSelection.LiveFiles(query, storage.reporter())
                    .readUnlessSuperseded(slice, storage, superseded, new FileKeys(defaultFileSystem));
        }

        @Override
        public String toString() {
            return slice.toString();
        }
    }

    /** A JSON file, and the positions of its adds that are live and pass the filter. */
    record LiveLines(StoredFile file, BitSet positions) implements Serializable {}

    /** The live adds of some commits or compactions. */
    static final class OfCommitFiles extends Split {
        private static final long serialVersionUID = 1L;

        private final List<LiveLines> commitFiles;
        private final AddQuery projection;

        OfCommitFiles(List<LiveLines> commitFiles, AddQuery query) {
            this.commitFiles = List.copyOf(commitFiles);
            this.projection = query.withFilter(null);
        }

        @Override
        public Batches<AddFile> read(Storage storage) {
            return Cursors.concat(
                    commitFiles,
                    live -> new LiveAddReader(
                            JsonLogFiles.replayedActions(storage, live.file()), live, projection, storage.reporter()));
        }

        @Override
        public String toString() {
            return commitFiles.get(0).file().name()
                    + (commitFiles.size() > 1 ? " and " + (commitFiles.size() - 1) + " more" : "");
        }
    }

    private static final class LiveAddReader implements Batches<AddFile> {
        private final Batches<SingleAction> lines;
        private final LiveLines live;
        private final AddQuery projection;
        private final Reporter reporter;
        private int position;

        LiveAddReader(Batches<SingleAction> lines, LiveLines live, AddQuery projection, Reporter reporter) {
            this.reporter = reporter;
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
                    picked.add(line.getAdd()
                            .map(add -> projection.apply(add, reporter))
                            .orElseThrow(this::changed));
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
