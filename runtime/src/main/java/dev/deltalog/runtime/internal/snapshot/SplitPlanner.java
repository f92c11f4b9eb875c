package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.internal.checkpoint.AddQuery;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.paths.FileKeySet;
import dev.deltalog.runtime.internal.snapshot.KeyedActionReader.Mention;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reconciles the commits after the checkpoint once, so that no split needs to know what another one holds. */
final class SplitPlanner {
    private static final long JSON_BYTES_PER_SPLIT = 32 << 20;

    // Each file is a round trip, and a split makes them one after another.
    private static final int FILES_PER_SPLIT = 64;

    private SplitPlanner() {}

    static List<Split> plan(TableContext table, ReplayPlan plan, AddQuery query) {
        FileSelection<AddFile> selection = new FileSelection.LiveFiles(new AddQuery(query.filter(), true));
        FileKeySet decided = new FileKeySet();
        Map<StoredFile, BitSet> live = new LinkedHashMap<>();
        Batches<Mention<AddFile>> mentions =
                plan.tail().read(reader -> KeyedActionReader.of(reader, selection, table.defaultFileSystem()));
        Cursors.forEach(mentions, mention -> {
            if (mention.decide(decided, selection) != null) {
                live.computeIfAbsent(mention.file(), unused -> new BitSet()).set(mention.position());
            }
        });
        List<Split> splits = group(live, query.withStats());
        plan.pieces()
                .forEach(piece -> splits.add(new Split.OfCheckpoint(piece, query, decided, table.defaultFileSystem())));
        return splits;
    }

    private static List<Split> group(Map<StoredFile, BitSet> live, boolean withStats) {
        List<Split> splits = new ArrayList<>();
        List<Split.LiveLines> group = new ArrayList<>();
        long bytes = 0;
        int remaining = live.size();
        for (Map.Entry<StoredFile, BitSet> delta : live.entrySet()) {
            group.add(new Split.LiveLines(delta.getKey(), delta.getValue()));
            bytes += delta.getKey().size();
            remaining--;
            if (remaining == 0 || bytes >= JSON_BYTES_PER_SPLIT || group.size() == FILES_PER_SPLIT) {
                splits.add(new Split.OfDeltas(group, withStats));
                group.clear();
                bytes = 0;
            }
        }
        return splits;
    }
}
