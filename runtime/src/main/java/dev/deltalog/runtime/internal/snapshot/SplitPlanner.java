package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.Bytes;
import dev.deltalog.runtime.ScanSplit;
import dev.deltalog.runtime.SplitPart;
import dev.deltalog.runtime.internal.checkpoint.AddQuery;
import dev.deltalog.runtime.internal.checkpoint.CheckpointSlice;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.parquet.RowRange;
import dev.deltalog.runtime.internal.paths.FileKeySet;
import dev.deltalog.runtime.internal.skipping.FileFilter;
import dev.deltalog.runtime.internal.snapshot.KeyedActionReader.KeyedAction;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Divides a scan into splits. It reconciles the commits after the checkpoint, so that each split can be read alone. */
final class SplitPlanner {
    private static final long JSON_BYTES_PER_SPLIT = 32 << 20;

    // Each file costs a request to the store, and a split reads its files one after another.
    private static final int FILES_PER_SPLIT = 64;

    private SplitPlanner() {}

    static List<ScanSplit> plan(TableContext table, long version, ReplayPlan plan, AddQuery query) {
        FileSelection<AddFile> selection =
                new FileSelection.LiveFiles(new AddQuery(query.filter(), true), table.reporter());
        FileKeySet decided = new FileKeySet(table.budget());
        Map<StoredFile, BitSet> live = new LinkedHashMap<>();
        Batches<KeyedAction<AddFile>> keyedActions =
                plan.commits().read(reader -> KeyedActionReader.of(reader, selection, table.fileKeys()));
        Cursors.forEach(keyedActions, keyed -> {
            if (keyed.decide(decided, selection) != null) {
                live.computeIfAbsent(keyed.file(), unused -> new BitSet()).set(keyed.position());
            }
        });

        ScanSplit empty = ScanSplit.builder()
                .tableRoot(table.root().toUri().toString())
                .version(version)
                .filter(Optional.ofNullable(query.filter()).map(FileFilter::forSplit))
                .withStats(query.withStats())
                .rowCountsOnly(query.rowCountsOnly())
                .defaultFileSystem(table.fileKeys().defaultFileSystem())
                .build();
        List<ScanSplit> splits = new ArrayList<>();
        group(live).forEach(parts -> splits.add(empty.withParts(parts)));
        List<CheckpointSlice> slices = plan.slices(query.filter());
        ScanSplit ofCheckpoint = slices.isEmpty() ? empty : empty.withSuperseded(decided.pack());
        for (CheckpointSlice slice : slices) {
            splits.add(ofCheckpoint.withParts(partOf(slice.file())
                    .fromRow(slice.rows().map(RowRange::from))
                    .toRow(slice.rows().map(RowRange::to))
                    .build()));
        }
        return splits;
    }

    private static List<List<SplitPart>> group(Map<StoredFile, BitSet> live) {
        List<List<SplitPart>> groups = new ArrayList<>();
        List<SplitPart> group = new ArrayList<>();
        long bytes = 0;
        int remaining = live.size();
        for (Map.Entry<StoredFile, BitSet> commitFile : live.entrySet()) {
            group.add(partOf(commitFile.getKey())
                    .liveLines(Bytes.copyOf(commitFile.getValue().toByteArray()))
                    .build());
            bytes += commitFile.getKey().size();
            remaining--;
            if (remaining == 0 || bytes >= JSON_BYTES_PER_SPLIT || group.size() == FILES_PER_SPLIT) {
                groups.add(List.copyOf(group));
                group.clear();
                bytes = 0;
            }
        }
        return groups;
    }

    private static SplitPart.Builder partOf(StoredFile file) {
        return SplitPart.builder()
                .directory(file.directory().toUri().toString())
                .name(file.name())
                .size(file.size())
                .modificationTime(file.modificationTime())
                .identity(file.identity())
                .inlineContent(Optional.ofNullable(file.inlineContent()));
    }
}
