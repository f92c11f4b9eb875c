package dev.deltalog.runtime.internal.upkeep;

import dev.deltalog.model.Action;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.LastCheckpoint;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.internal.checkpoint.AddQuery;
import dev.deltalog.runtime.internal.checkpoint.CheckpointPiece;
import dev.deltalog.runtime.internal.checkpoint.OpenCheckpoint;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.log.JsonRecordFiles;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.parquet.CheckpointFormat;
import dev.deltalog.runtime.internal.parquet.ParquetLogWriter;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/**
 * Log files to delete, in an order that leaves a whole table after each step.
 *
 * @param kept the checkpoint that stands in for them, read to its end. Absent when there are no files.
 */
public record CleanupPlan(
        TableContext table,
        List<StoredFile> files,
        Optional<Long> keptVersion,
        Optional<WrittenCheckpoint> kept,
        Optional<String> skipReason) {

    static CleanupPlan nothing(TableContext table, Optional<Long> keptVersion) {
        return new CleanupPlan(table, List.of(), keptVersion, Optional.empty(), Optional.empty());
    }

    static CleanupPlan skipped(TableContext table, String reason) {
        return new CleanupPlan(table, List.of(), Optional.empty(), Optional.empty(), Optional.of(reason));
    }

    public void apply() {
        kept.ifPresent(this::prepare);
        files.forEach(file -> table.storage().delete(file.path()));
    }

    private void prepare(WrittenCheckpoint checkpoint) {
        // By a listing, as the plan was: an object store gives a single file's time less precisely.
        if (!LogListing.from(table, checkpoint.version()).checkpoints().contains(checkpoint.listed())) {
            throw new DeltaLogException("Cannot clean up " + table.root() + ": " + checkpoint.file()
                    + " has changed since the plan was made. Make a new plan");
        }
        if (checkpoint.isUuidNamed()) {
            writeClassicName(checkpoint);
        }
        if (JsonRecordFiles.lastCheckpoint(table)
                        .map(LastCheckpoint::getVersion)
                        .orElse(-1L)
                < checkpoint.version()) {
            LastCheckpointWriter.write(table, checkpoint);
        }
    }

    /** Once commit 0 is gone, this is where a client without V2 checkpoints learns that the table needs them. */
    private void writeClassicName(WrittenCheckpoint checkpoint) {
        OpenCheckpoint open = OpenCheckpoint.open(table, checkpoint.listed());
        Path path = FileNames.checkpointFileSingular(table.logPath(), checkpoint.version());
        table.storage().putIfAbsent(path, out -> {
            ParquetLogWriter writer = new ParquetLogWriter(out, CheckpointFormat.V2);
            for (Action action : WrittenCheckpoint.tableActions(open)) {
                writer.write(action);
            }
            if (checkpoint.sidecars().isEmpty()) {
                for (CheckpointPiece piece : open.pieces()) {
                    copy(piece.adds(table.storage(), AddQuery.ALL), writer);
                    copy(piece.removes(table.storage()), writer);
                }
            }
            writer.finish();
        });
    }

    private static void copy(Batches<? extends Action> batches, ParquetLogWriter writer) throws IOException {
        try (batches) {
            for (List<? extends Action> batch = batches.next(); batch != null; batch = batches.next()) {
                for (Action action : batch) {
                    writer.write(action);
                }
            }
        }
    }
}
