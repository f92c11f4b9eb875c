package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.Secrets;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.LogProblemKind;
import dev.deltalog.runtime.internal.checkpoint.AddQuery;
import dev.deltalog.runtime.internal.io.TreeEntry;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.jobs.FileSearch;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.log.TableRoots;
import dev.deltalog.runtime.internal.paths.Fingerprint;
import dev.deltalog.runtime.internal.paths.FingerprintTable;
import dev.deltalog.runtime.internal.report.JobRun;
import dev.deltalog.runtime.internal.snapshot.Versions;
import dev.deltalog.runtime.internal.table.DeltaLogImpl;
import dev.deltalog.runtime.maintenance.FileSummary;
import dev.deltalog.runtime.maintenance.StorageUse;
import dev.deltalog.runtime.maintenance.VacuumOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Sorts a table's files for {@link StorageUse}. What can go is what a vacuum's own search finds. */
public final class StorageCount {
    private final RetentionWindow window;
    private final JobRun run;
    private final LoggedLocations locations;
    private final FingerprintTable stored = new FingerprintTable();

    private StorageCount(RetentionWindow window, JobRun run) {
        this.window = window;
        this.run = run;
        this.locations = new LoggedLocations(window.table());
    }

    public static StorageUse of(DeltaLog log, Optional<Duration> retention) {
        VacuumOptions options =
                retention.map(VacuumOptions.defaults()::withRetention).orElseGet(VacuumOptions::defaults);
        TableContext table = DeltaLogImpl.tableOf(log).withStrictChecksums();
        return JobRun.planning(
                table.reporter(),
                "STORAGE",
                run -> new StorageCount(RetentionWindow.toRead(table, retention), run).count(options));
    }

    private StorageUse count(VacuumOptions options) {
        NeededFiles needed = NeededFiles.of(window, options, run.step("reading the log", Optional.empty()));
        List<String> warnings =
                new ArrayList<>(MarkedClones.spare(window, needed).warnings());
        if (window.reachesBeyondLog()) {
            warnings.add(
                    "The log does not reach back as far as this retention, so a vacuum would refuse it, and some history may count as vacuumable");
        }
        Garbage garbage = new GarbageSearch(window, needed, run.step("looking for files", Optional.empty())).listAll();
        FingerprintTable unneeded = new FingerprintTable();
        garbage.files().stream().forEach(file -> unneeded.add(Fingerprint.of(file.path())));
        FingerprintTable ofNewest = new FingerprintTable();
        FileTally elsewhere = new FileTally();
        Cursors.forEach(window.state().adds(new AddQuery(null, false)), add -> {
            locations
                    .namedBy(add)
                    .forEach(logged -> locations
                            .fromRoot(logged)
                            .map(NeededFiles::fingerprint)
                            .ifPresent(ofNewest::add));
            if (locations.fromRoot(add.getPath()).isEmpty()) {
                elsewhere.add(add.getPath(), add.getSize());
            }
        });
        FileSummary shared = elsewhere.summary();
        if (shared.getCount() > 0) {
            warnings.add(Secrets.hidePasswords(
                    "Live files outside the table's directory, as in a shallow clone, count where they lie and not here: "
                            + shared.getCount() + " with " + shared.getSizeInBytes() + " bytes, such as "
                            + shared.getExamples().get(0)));
        }

        FileTally live = new FileTally();
        FileTally history = new FileTally();
        FileTally log = new FileTally();
        FileTally other = new FileTally();
        GarbageSearch.treeOf(window.table()).walk(directory -> true, entry -> {
            String path = entry.path();
            if (entry.kind() == TreeEntry.Kind.FILE
                    && stored.add(Fingerprint.of(path))
                    && !unneeded.contains(Fingerprint.of(path))) {
                FileTally tally = path.startsWith(TableRoots.LOG_DIRECTORY + "/")
                        ? log
                        : ofNewest.contains(NeededFiles.fingerprint(path)) ? live : needed.has(path) ? history : other;
                tally.add(path, entry.size());
            }
        });
        return StorageUse.builder()
                .location(Secrets.hidePasswords(window.table().root().toString()))
                .version(window.state().version())
                .live(live.summary())
                .history(history.summary())
                .vacuumable(garbage.summary())
                .log(log.summary())
                .other(other.summary())
                .oldestCompleteVersion(oldestCompleteVersion())
                .warnings(warnings)
                .build();
    }

    /** A version has the files of the next, and those that the next one removed. */
    private Optional<Long> oldestCompleteVersion() {
        if (lacksAny(() -> Cursors.stream(window.state().adds(new AddQuery(null, false))))) {
            return Optional.empty();
        }
        long earliest = Versions.range(window.table(), window.listing()).earliest();
        long version = window.state().version();
        while (version > earliest && window.listing().commits().containsKey(version) && !lacksRemovedBy(version)) {
            version--;
        }
        return Optional.of(version);
    }

    private boolean lacksRemovedBy(long version) {
        return lacksAny(() -> Cursors.stream(
                        RetentionWindow.fileActions(window.table(), window.listing(), version, version))
                .filter(RemoveFile.class::isInstance)
                .map(RemoveFile.class::cast)
                .map(remove -> AddFile.builder()
                        .path(remove.getPath())
                        .size(remove.getSize().orElse(0L))
                        .partitionValues(StringMap.of())
                        .modificationTime(0)
                        .dataChange(false)
                        .build()
                        .withDeletionVector(remove.getDeletionVector())));
    }

    /** Only the files that the listing did not show are looked for. They may lie elsewhere, or behind a link. */
    private boolean lacksAny(Supplier<Stream<AddFile>> files) {
        AtomicBoolean lacks = new AtomicBoolean();
        var unused = FileSearch.among(
                () -> files.get().filter(file -> !lacks.get() && !isListed(file)),
                window.table(),
                run,
                fault -> lacks.compareAndSet(false, fault.kind() != LogProblemKind.WRONG_FILE_SIZE));
        return lacks.get();
    }

    private boolean isListed(AddFile file) {
        return locations.namedBy(file).stream()
                .allMatch(logged -> locations
                        .fromRoot(logged)
                        .map(Fingerprint::of)
                        .filter(stored::contains)
                        .isPresent());
    }
}
