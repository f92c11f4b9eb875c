package dev.deltalog.runtime.internal.checkpoint;

import dev.deltalog.model.Action;
import dev.deltalog.model.ActionJson;
import dev.deltalog.model.CheckpointMetadata;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.SidecarFile;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.files.LogFile;
import dev.deltalog.runtime.internal.io.Store.Content;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.io.concurrent.Source;
import dev.deltalog.runtime.internal.log.ListedCheckpoint;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.parquet.CheckpointFormat;
import dev.deltalog.runtime.internal.parquet.ParquetLogWriter;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiFunction;
import org.apache.hadoop.fs.Path;

/** Writes one state as one checkpoint, in either form. The file actions are in {@link RowOrder}. */
public final class CheckpointWriter {
    private final TableContext table;
    private final CheckpointContent content;
    private final CheckpointLayout layout;
    private final List<BaseFile> base;

    private CheckpointWriter(TableContext table, CheckpointContent content, CheckpointFormat format) {
        this.table = table;
        this.content = content;
        this.layout = new CheckpointLayout(format, content);
        this.base = BaseFile.allOf(table.storage(), content);
    }

    /** Empty if another writer got there first. */
    public static Optional<WrittenCheckpoint> writeClassic(
            TableContext table, CheckpointContent content, boolean overDamagedFile) {
        return new CheckpointWriter(table, content, CheckpointFormat.CLASSIC).writeClassic(overDamagedFile);
    }

    public static WrittenCheckpoint writeV2(TableContext table, CheckpointContent content, long rowsPerSidecar) {
        return new CheckpointWriter(table, content, CheckpointFormat.SIDECAR).writeV2(rowsPerSidecar);
    }

    /** Does all the work of a classic checkpoint, but stores nothing. */
    public static void discard(TableContext table, CheckpointContent content) {
        new CheckpointWriter(table, content, CheckpointFormat.CLASSIC).encodeClassic((file, rows) -> {
            file.discard();
            return Optional.empty();
        });
    }

    private Optional<WrittenCheckpoint> writeClassic(boolean overDamagedFile) {
        LogFile.Checkpoint name = new LogFile.ClassicCheckpoint(content.version());
        return encodeClassic((file, rows) -> {
            if (overDamagedFile) {
                table.storage().overwrite(name.path(table.logPath()), file);
            } else if (!table.storage().putIfAbsent(name.path(table.logPath()), file)) {
                return Optional.empty();
            }
            return Optional.of(
                    describe(name, List.of(), content.nonFileActions().size() + rows.rows(), rows.adds()));
        });
    }

    private Optional<WrittenCheckpoint> encodeClassic(
            BiFunction<Content, FileRows, Optional<WrittenCheckpoint>> store) {
        try (SortedRows sorted = new SortedRows(table.workers(), layout)) {
            addNewer(sorted);
            try (FileRows rows =
                    new FileRows(table.workers(), layout.rows(), merge(sorted, base), Long.MAX_VALUE, false)) {
                Content file = out -> {
                    ParquetLogWriter writer = layout.newFile(out);
                    for (Action action : content.nonFileActions()) {
                        writer.write(action);
                    }
                    rows.writeTo(writer);
                    content.tally().check();
                    writer.finish();
                };
                return store.apply(file, rows);
            }
        }
    }

    /** The sidecars come first, so that no reader finds a checkpoint without them. */
    private WrittenCheckpoint writeV2(long rowsPerSidecar) {
        try (SortedRows sorted = new SortedRows(table.workers(), layout)) {
            addNewer(sorted);
            KeptSidecars kept = new KeptSidecars(table, content, layout, base, sorted.added(), rowsPerSidecar);
            Iterator<SortedRows.Row> changed = merge(
                    sorted, base.stream().filter(file -> !kept.contains(file)).toList());
            // Tombstones expire. In sidecars of their own, they do not take adds along when those are rewritten.
            boolean separatesTombstones = !KeptSidecars.isTiny(sorted.tombstones(), rowsPerSidecar);
            try (FileRows rows =
                    new FileRows(table.workers(), layout.rows(), changed, rowsPerSidecar, separatesTombstones)) {
                List<SidecarFile> sidecars = new ArrayList<>(kept.actions());
                while (rows.hasNext()) {
                    sidecars.add(writeSidecar(rows));
                }
                content.tally().check();
                kept.checkStillSafe();
                return writeManifest(sidecars, kept.rows() + rows.rows(), kept.adds() + rows.adds());
            }
        }
    }

    private void addNewer(SortedRows sorted) {
        sorted.add(Cursors.mapBatches(content.files().newer().get(), batch -> {
            content.tally().count(batch);
            return batch;
        }));
    }

    /** All rows in order. Of the base's files, only what is not in order already goes through the sort. */
    private Iterator<SortedRows.Row> merge(SortedRows sorted, List<BaseFile> files) {
        List<BaseFile> run = layout.longestOrderedRun(files);
        List<Source<FileAction>> inOrder = new ArrayList<>();
        List<Source<FileAction>> others = new ArrayList<>();
        for (BaseFile file : files) {
            (run.contains(file) ? inOrder : others).addAll(file.adds());
            others.addAll(file.tombstones());
        }
        sorted.add(others);
        return sorted.mergedWith(table.workers().longInOrder(inOrder));
    }

    /** Its name has no part numbers, as later checkpoints may name it too. */
    private SidecarFile writeSidecar(FileRows rows) {
        Path path = new Path(FileNames.sidecarDirPath(table.logPath()), UUID.randomUUID() + ".parquet");
        SidecarFile.Builder sidecar = SidecarFile.builder().path(path.getName());
        table.storage().putIfAbsent(path, out -> {
            ParquetLogWriter writer = layout.newFile(out);
            long adds = rows.writeTo(writer);
            writer.finish();
            sidecar.tags(SidecarTags.of(path.getName(), writer, adds, layout.partitionColumns())
                    .tags());
        });
        StoredFile file = table.storage().statWritten(path);
        return sidecar.sizeInBytes(file.size())
                .modificationTime(file.modificationTime())
                .build();
    }

    private WrittenCheckpoint writeManifest(List<SidecarFile> sidecars, long sidecarRows, long adds) {
        List<Action> actions = new ArrayList<>(sidecars);
        actions.addAll(content.nonFileActions());
        // Last, so that its absence shows a file that was cut at the end of a line.
        actions.add(CheckpointMetadata.builder()
                .version(content.version())
                .tags(StringMap.of(
                        "sidecarNumActions", Long.toString(sidecarRows),
                        "sidecarSizeInBytes", Long.toString(size(sidecars)),
                        "numOfAddFiles", Long.toString(adds)))
                .build());
        LogFile.Checkpoint name =
                new LogFile.V2Checkpoint(content.version(), UUID.randomUUID().toString(), LogFile.Encoding.JSON);
        table.storage()
                .putIfAbsent(
                        name.path(table.logPath()),
                        out -> ActionJson.writeLines(
                                actions.stream().map(Action::wrap).toList(), out));
        return describe(name, sidecars, actions.size() + sidecarRows, adds);
    }

    private WrittenCheckpoint describe(LogFile.Checkpoint name, List<SidecarFile> sidecars, long actions, long adds) {
        StoredFile file = table.storage().statWritten(name.path(table.logPath()));
        return new WrittenCheckpoint(
                new ListedCheckpoint(name, List.of(file)),
                sidecars.stream()
                        .map(sidecar -> OpenCheckpoint.locate(table, sidecar))
                        .toList(),
                actions,
                adds,
                file.size() + size(sidecars),
                true,
                List.copyOf(layout.rows().droppedNames()));
    }

    private static long size(List<SidecarFile> sidecars) {
        return sidecars.stream().mapToLong(SidecarFile::getSizeInBytes).sum();
    }
}
