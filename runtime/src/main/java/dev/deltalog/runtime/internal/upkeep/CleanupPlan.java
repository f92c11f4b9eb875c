package dev.deltalog.runtime.internal.upkeep;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.LastCheckpoint;
import dev.deltalog.runtime.CleanupResult;
import dev.deltalog.runtime.internal.checkpoint.ClassicTwin;
import dev.deltalog.runtime.internal.checkpoint.LastCheckpointWriter;
import dev.deltalog.runtime.internal.checkpoint.WrittenCheckpoint;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.log.JsonRecordFiles;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.report.JobRun;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;

/**
 * The log files to delete, in an order that leaves the table readable after each step.
 *
 * @param kept the checkpoint that replaces them, which was read in full to check it. It is empty if there are no files
 *     to delete.
 * @param confirm passes the {@link SafetyGate}, and fails if the table no longer lets these files go
 */
public record CleanupPlan(
        TableContext table,
        List<StoredFile> files,
        Optional<Long> keptVersion,
        Optional<WrittenCheckpoint> kept,
        Optional<String> skipReason,
        Runnable confirm) {

    public static final String OPERATION = "LOG CLEANUP";

    static CleanupPlan nothing(TableContext table, Optional<Long> keptVersion) {
        return new CleanupPlan(table, List.of(), keptVersion, Optional.empty(), Optional.empty(), () -> {});
    }

    static CleanupPlan skipped(TableContext table, String reason) {
        return new CleanupPlan(table, List.of(), Optional.empty(), Optional.empty(), Optional.of(reason), () -> {});
    }

    public void apply() {
        var unused = JobRun.applying(table.reporter(), OPERATION, this::delete);
    }

    public CleanupPlan delete(JobRun run) {
        kept.ifPresent(this::prepare);
        LongConsumer progress = run.step("deleting log files", Optional.of((long) files.size()));
        for (StoredFile file : files) {
            table.storage().delete(file.path());
            run.count(1, file.size());
            progress.accept(1);
        }
        return this;
    }

    private void prepare(WrittenCheckpoint checkpoint) {
        confirm.run();
        // Compare with a listing, as the plan did. An object store reports the time of a single file less precisely.
        if (!LogListing.between(table, checkpoint.version(), checkpoint.version())
                .checkpoints()
                .contains(checkpoint.listed())) {
            throw new DeltaLogException("Cannot clean up " + table.root() + ": " + checkpoint.file()
                    + " has changed since the plan was made. Make a new plan");
        }
        if (checkpoint.isUuidNamed()) {
            ClassicTwin.write(table, checkpoint.listed());
        }
        if (JsonRecordFiles.lastCheckpoint(table)
                        .map(LastCheckpoint::getVersion)
                        .orElse(-1L)
                < checkpoint.version()) {
            LastCheckpointWriter.write(table, checkpoint);
        }
    }

    public CleanupResult result(Optional<Throwable> failure) {
        return CleanupResult.builder()
                .files(files.stream().map(StoredFile::path).toList())
                .sizeInBytes(files.stream().mapToLong(StoredFile::size).sum())
                .keptCheckpointVersion(keptVersion())
                .failure(failure)
                .build();
    }
}
