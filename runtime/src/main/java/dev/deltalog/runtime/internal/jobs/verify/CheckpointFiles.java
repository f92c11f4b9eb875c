package dev.deltalog.runtime.internal.jobs.verify;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.SidecarFile;
import dev.deltalog.runtime.internal.checkpoint.BoundsCheck;
import dev.deltalog.runtime.internal.checkpoint.CheckpointSlice;
import dev.deltalog.runtime.internal.checkpoint.OpenCheckpoint;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.stats.TableColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Reads the file actions of a log's checkpoints. Incremental checkpoints share sidecars, so what each one holds is remembered. */
final class CheckpointFiles {
    /**
     * What some files of a checkpoint hold.
     *
     * @param faults each footer and each sidecar's tags that the rows contradict, by the name of the file
     */
    record Summary(FilesPrint adds, Map<String, List<String>> faults) {}

    /** All that a sidecar's summary depends on. */
    private record Sidecar(SidecarFile action, List<TableColumn> partitionColumns) {}

    private final TableContext table;
    private final Map<Sidecar, Summary> known = new HashMap<>();

    CheckpointFiles(TableContext table) {
        this.table = table;
    }

    /** Reads only what no earlier checkpoint has shared. */
    Summary summarize(OpenCheckpoint checkpoint, Optional<TableDefinition> definition) {
        return read(checkpoint, definition, true, add -> FilesPrint.of(PlainState.LiveFile.of(add), table.fileKeys()));
    }

    /** Reads every file, and gives the adds to a state that has the checkpoint's other actions. */
    Summary readInto(PlainState state, OpenCheckpoint checkpoint) {
        return read(checkpoint, state.definition(), false, state::addOnce);
    }

    private Summary read(
            OpenCheckpoint checkpoint,
            Optional<TableDefinition> definition,
            boolean skipsKnown,
            Function<AddFile, FilesPrint> take) {
        List<TableColumn> columns = BoundsCheck.partitionColumns(definition);
        List<Summary> parts = new ArrayList<>();
        Map<StoredFile, List<CheckpointSlice>> unread = checkpoint
                .slicesWithout(sidecar -> {
                    Summary summary = skipsKnown ? known.get(new Sidecar(sidecar, columns)) : null;
                    return summary != null && parts.add(summary);
                })
                .stream()
                .collect(Collectors.groupingBy(CheckpointSlice::file, LinkedHashMap::new, Collectors.toList()));
        unread.forEach((file, slices) -> {
            Summary summary = readFile(file, slices, new BoundsCheck(table.storage(), checkpoint, columns), take);
            checkpoint.sidecarAction(file).ifPresent(sidecar -> known.put(new Sidecar(sidecar, columns), summary));
            parts.add(summary);
        });
        FilesPrint adds = FilesPrint.NONE;
        Map<String, List<String>> faults = new TreeMap<>();
        for (Summary part : parts) {
            adds = adds.plus(part.adds(), 1);
            faults.putAll(part.faults());
        }
        return new Summary(adds, faults);
    }

    private Summary readFile(
            StoredFile file, List<CheckpointSlice> slices, BoundsCheck bounds, Function<AddFile, FilesPrint> take) {
        FilesPrint[] adds = {FilesPrint.NONE};
        for (CheckpointSlice slice : slices) {
            bounds.read(slice, add -> adds[0] = adds[0].plus(take.apply(add), 1));
            // Tombstones expire, so they cannot be compared. They are decoded only to find damage.
            Cursors.forEach(slice.removes(table.storage()), tombstone -> {});
        }
        return new Summary(adds[0], Map.of(file.name(), bounds.faults()));
    }
}
