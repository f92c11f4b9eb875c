package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.LogProblemKind;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.internal.jobs.FileSearch;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.paths.Fingerprint;
import dev.deltalog.runtime.internal.paths.FingerprintTable;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.report.JobRun;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.maintenance.FileSummary;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Looks for the files that a job is about to name in a log. */
final class MissingFiles {
    private MissingFiles() {}

    /**
     * The end of a refusal, if a vacuum is free to delete what the commit of {@code removal} took out of the table. Those files
     * became garbage no earlier than that commit, and a vacuum spares them for the retention.
     */
    static Optional<String> unprotected(Snapshot removal, TableState current) {
        TableProperty property = TableProperty.DELETED_FILE_RETENTION;
        Duration retention =
                property.duration(property.orDefault(current.metadata())).orElseThrow();
        Instant now = current.table().clock().instant();
        return removal.timestamp()
                .filter(time -> Duration.between(time, now).compareTo(retention) > 0)
                .map(time -> "at " + time + ", longer ago than " + property
                        + " allows, so a VACUUM may delete its files at any moment. Raise that property first");
    }

    /** The reason for a refusal, if a data file or a deletion vector file of these adds is gone. */
    static Optional<String> among(Supplier<Stream<AddFile>> adds, TableContext table, JobRun run) {
        FileTally absent = new FileTally();
        // One file holds many vectors.
        FingerprintTable named = new FingerprintTable();
        FileSearch.among(adds, table, run, fault -> {
            if (fault.kind() != LogProblemKind.WRONG_FILE_SIZE && named.add(Fingerprint.of(fault.file()))) {
                absent.add(fault.file(), 0);
            }
        });
        FileSummary missing = absent.summary();
        long others = missing.getCount() - missing.getExamples().size();
        return missing.getCount() == 0
                ? Optional.empty()
                : Optional.of("it needs files that are gone, perhaps by a VACUUM: "
                        + String.join(", ", missing.getExamples()) + (others == 0 ? "" : " and " + others + " more"));
    }
}
