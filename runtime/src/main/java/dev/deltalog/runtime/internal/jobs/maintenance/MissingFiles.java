package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.LogProblemKind;
import dev.deltalog.runtime.internal.jobs.FileSearch;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.paths.Fingerprint;
import dev.deltalog.runtime.internal.paths.FingerprintTable;
import dev.deltalog.runtime.internal.report.JobRun;
import dev.deltalog.runtime.maintenance.FileSummary;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Looks for the files that a job is about to name in a log. */
final class MissingFiles {
    private MissingFiles() {}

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
