package dev.deltalog.runtime;

import dev.deltalog.runtime.internal.verify.Verifier;
import java.util.List;

/**
 * The result of reading every file of a log, and comparing each checkpoint, checksum and compaction with an independent
 * replay of the commits. Data files are not checked.
 */
public final class LogVerification {
    private final Verifier.Report report;

    private LogVerification(Verifier.Report report) {
        this.report = report;
    }

    /**
     * Verifies a log. It changes nothing, and keeps a few hundred bytes for each live file in memory.
     *
     * @throws TableNotFoundException if there is no log
     * @throws StorageException if a file cannot be read, which says nothing about the log
     */
    public static LogVerification of(DeltaLog log) {
        return new LogVerification(Verifier.verify(log.table()));
    }

    /** Whether the log is valid, which means that no problem was found. */
    public boolean isSound() {
        return report.problems().isEmpty();
    }

    /** The problems, by version. */
    public List<LogProblem> getProblems() {
        return report.problems().stream().map(LogProblem::new).toList();
    }

    /** How many commits were read. */
    public int getCommitCount() {
        return report.commits();
    }

    /** How many checkpoints were read, each with all its parts and sidecars. */
    public int getCheckpointCount() {
        return report.checkpoints();
    }

    /** How many {@code .crc} files were read. */
    public int getChecksumCount() {
        return report.checksums();
    }

    /** How many compactions were read. */
    public int getCompactionCount() {
        return report.compactions();
    }

    @Override
    public String toString() {
        return "LogVerification" + getProblems();
    }
}
