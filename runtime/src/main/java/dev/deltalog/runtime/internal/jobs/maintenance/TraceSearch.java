package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.Commit;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.parquet.format.Field;
import dev.deltalog.runtime.internal.parquet.format.ParquetFile;
import dev.deltalog.runtime.internal.protocol.FeatureDrop.Trace;
import dev.deltalog.runtime.internal.protocol.FieldKeys;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.report.JobRun;
import dev.deltalog.runtime.internal.snapshot.history.CommitLog;
import dev.deltalog.runtime.internal.table.DeltaLogImpl;
import dev.deltalog.runtime.internal.table.ScanImpl;
import dev.deltalog.runtime.internal.table.SnapshotImpl;
import dev.deltalog.runtime.maintenance.FileSummary;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Finds the live files that keep a feature in use. Once a version has none, only the files added since are looked at, so that a
 * drop can win its race against a busy writer.
 */
final class TraceSearch {
    private static final int FOOTERS_PER_ROUND = 1024;

    private final TableContext table;
    private final Optional<Trace> trace;
    private @Nullable Snapshot clean;

    TraceSearch(DeltaLog log, Optional<Trace> trace) {

        this.table = DeltaLogImpl.tableOf(log);
        this.trace = trace;
    }

    static boolean hasRowIds(AddFile file) {
        return file.getBaseRowId().isPresent()
                || file.getDefaultRowCommitVersion().isPresent();
    }

    /** Finds which of some files hold a column in a type from before it was widened. Several threads call {@code found}. */
    static void findOldTypes(Snapshot snapshot, Supplier<Stream<AddFile>> files, Consumer<AddFile> found, JobRun run) {
        TableDefinition definition = new TableDefinition(snapshot.getProtocol(), snapshot.getMetadata());
        if (definition.fields().anyMatch(field -> field.has(FieldKeys.TYPE_CHANGES))) {
            inFooters(
                    SnapshotImpl.stateOf(snapshot).table(),
                    files,
                    new StoredColumns(definition)::hasOldType,
                    found,
                    run);
        }
    }

    FileSummary find(Snapshot snapshot, JobRun run) {
        FileTally found = new FileTally();
        trace.ifPresent(kind -> search(kind, snapshot, file -> found.add(file.getPath(), file.getSize()), run));
        FileSummary summary = found.summary();
        clean = summary.getCount() == 0 ? snapshot : null;
        return summary;
    }

    private void search(Trace kind, Snapshot snapshot, Consumer<AddFile> found, JobRun run) {
        TableDefinition definition = new TableDefinition(snapshot.getProtocol(), snapshot.getMetadata());

        if (kind == Trace.VECTORS) {
            inLog(snapshot, file -> file.getDeletionVector().isPresent(), found);
        } else if (kind == Trace.ROW_IDS) {
            inLog(snapshot, TraceSearch::hasRowIds, found);
        } else if (kind == Trace.OLD_TYPES) {
            findOldTypes(snapshot, () -> unseenFiles(snapshot), found, run);
        } else if (kind == Trace.PHYSICAL_NAMES
                && !definition.schema().toPhysical().equals(definition.schema())) {
            inLog(snapshot, file -> true, found);
        } else if (kind == Trace.PHYSICAL_NAMES && definition.isMapped()) {
            inFooters(table, () -> unseenFiles(snapshot), new StoredColumns(definition)::needsMapping, found, run);
        }
    }

    private void inLog(Snapshot snapshot, Predicate<AddFile> test, Consumer<AddFile> found) {
        try (Stream<AddFile> files = unseenFiles(snapshot)) {
            files.filter(test).forEach(found);
        }
    }

    private static void inFooters(
            TableContext table,
            Supplier<Stream<AddFile>> among,
            Predicate<Field> test,
            Consumer<AddFile> found,
            JobRun run) {
        LongConsumer progress = run.step("reading footers", Optional.empty());
        try (Stream<AddFile> files = among.get()) {
            for (Iterator<AddFile> each = files.iterator(); each.hasNext(); ) {
                List<AddFile> round = new ArrayList<>();
                while (each.hasNext() && round.size() < FOOTERS_PER_ROUND) {
                    round.add(each.next());
                }
                table.workers().map(round, file -> {
                    if (test.test(schemaOf(table, file))) {
                        found.accept(file);
                    }
                    progress.accept(1);
                    return file;
                });
            }
        }
    }

    private static Field schemaOf(TableContext table, AddFile file) {
        Path location = table.locate(file.getPath());
        Storage storage = table.storageOf(location);
        StoredFile stored = storage.stat(location)
                .orElseThrow(() -> new InvalidCommitException(
                        "Cannot tell whether " + location + " needs the feature, because that file is missing"));
        return ParquetFile.open(storage, stored).schema();
    }

    private Stream<AddFile> unseenFiles(Snapshot snapshot) {
        if (clean == null || !clean.getMetadata().equals(snapshot.getMetadata())) {
            return ScanImpl.filesForJob(snapshot);
        }
        if (clean.getVersion() == snapshot.getVersion()) {
            return Stream.empty();
        }
        return CommitLog.changes(table, clean.getVersion() + 1, Optional.of(snapshot.getVersion()))
                .flatMap(Commit::lines)
                .flatMap(line -> line.getAdd().stream());
    }
}
