package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.internal.checkpoint.AddQuery;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.paths.FileKeySet;
import dev.deltalog.runtime.internal.snapshot.KeyedActionReader.KeyedAction;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Divides a scan into splits. It reconciles the commits after the checkpoint, so that each split can be read alone. */
final class SplitPlanner {
    private static final long JSON_BYTES_PER_SPLIT = 32 << 20;

    // Each file costs a request to the store, and a split reads its files one after another.
    private static final int FILES_PER_SPLIT = 64;

    private SplitPlanner() {}

    static List<Split> plan(TableContext table, ReplayPlan plan, AddQuery query) {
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
        List<Split> splits = group(live, query);
        plan.slices(query.filter())
                .forEach(slice -> splits.add(new Split.OfCheckpoint(slice, query, decided, table.fileKeys())));
        return splits;
    }

    private static List<Split> group(Map<StoredFile, BitSet> live, AddQuery query) {
        List<Split> splits = new ArrayList<>();
        List<Split.LiveLines> group = new ArrayList<>();
        long bytes = 0;
        int remaining = live.size();
        for (Map.Entry<StoredFile, BitSet> commitFile : live.entrySet()) {
            group.add(new Split.LiveLines(commitFile.getKey(), commitFile.getValue()));
            bytes += commitFile.getKey().size();
            remaining--;
            if (remaining == 0 || bytes >= JSON_BYTES_PER_SPLIT || group.size() == FILES_PER_SPLIT) {
                splits.add(new Split.OfCommitFiles(group, query));
                group.clear();
                bytes = 0;
            }
        }
        return splits;
    }
}
