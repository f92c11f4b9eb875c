package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Secrets;
import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.ScanSplit;
import dev.deltalog.runtime.SplitPart;
import dev.deltalog.runtime.internal.checkpoint.AddQuery;
import dev.deltalog.runtime.internal.checkpoint.CheckpointSlice;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.log.JsonLogFiles;
import dev.deltalog.runtime.internal.parquet.RowRange;
import dev.deltalog.runtime.internal.paths.FileKeySet;
import dev.deltalog.runtime.internal.paths.FileKeys;
import dev.deltalog.runtime.internal.report.Reporter;
import dev.deltalog.runtime.internal.skipping.FileFilter;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Reads the files of a split that {@link SplitPlanner} made. The split may have come from anywhere, so nothing in it is taken on trust. */
public final class SplitReader {
    private SplitReader() {}

    public static Batches<AddFile> read(ScanSplit split, Storage storage) {
        return Cursors.concat(split.getParts(), part -> read(split, part, storage));
    }

    public static Path path(String uri) {
        try {
            return new Path(new URI(uri));
        } catch (URISyntaxException e) {
            throw new DeltaLogException(Secrets.hidePasswords("the split is malformed: " + e.getMessage()));
        }
    }

    private static Batches<AddFile> read(ScanSplit split, SplitPart part, Storage storage) {
        StoredFile file = new StoredFile(
                path(part.getDirectory()),
                part.getName(),
                part.getSize(),
                part.getModificationTime(),
                part.getIdentity(),
                part.getInlineContent().orElse(null));
        AddQuery projection = new AddQuery(null, split.isWithStats(), split.isRowCountsOnly());
        if (part.getLiveLines().isPresent()) {
            BitSet live = BitSet.valueOf(part.getLiveLines().get().toByteArray());
            return new LiveAddReader(
                    JsonLogFiles.replayedActions(storage, file), file, live, projection, storage.reporter());
        }
        AddQuery query =
                projection.withFilter(split.getFilter().map(FileFilter::of).orElse(null));
        FileKeySet superseded = FileKeySet.unpack(split.getSuperseded(), storage.budget());
        RowRange rows = part.getFromRow()
                .map(from -> new RowRange(from, part.getToRow().orElseThrow()))
                .orElse(null);
        return new FileSelection.LiveFiles(query, storage.reporter())
                .readUnlessSuperseded(
                        CheckpointSlice.open(storage, file, rows),
                        storage,
                        superseded,
                        new FileKeys(split.getDefaultFileSystem()));
    }

    private static final class LiveAddReader implements Batches<AddFile> {
        private final Batches<SingleAction> lines;
        private final StoredFile file;
        private final BitSet live;
        private final AddQuery projection;
        private final Reporter reporter;
        private int position;

        LiveAddReader(
                Batches<SingleAction> lines, StoredFile file, BitSet live, AddQuery projection, Reporter reporter) {
            this.reporter = reporter;
            this.lines = lines;
            this.file = file;
            this.live = live;
            this.projection = projection;
        }

        @Override
        public @Nullable List<AddFile> next() {
            if (position >= live.length()) {
                return null;
            }
            List<SingleAction> batch = lines.next();
            if (batch == null) {
                throw changed();
            }
            List<AddFile> picked = new ArrayList<>();
            for (SingleAction line : batch) {
                if (live.get(position++)) {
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
            return new CorruptLogException(file + " has changed since the scan was planned");
        }
    }
}
