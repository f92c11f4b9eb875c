package dev.deltalog.runtime;

import dev.deltalog.runtime.jobs.internal.TableFindings;
import java.util.List;
import java.util.Optional;

/**
 * The result of reading every file of a log, and comparing each checkpoint, checksum and compaction with an independent
 * replay of the commits. Each commit is held to the commit rules whose breach changes rows, and the bounds of each
 * checkpoint are compared with its rows. Symlink manifests are compared with the live files. Only {@link #includingData} looks for data files.
 */
public final class LogVerification {
    private final TableFindings findings;

    private LogVerification(TableFindings findings) {
        this.findings = findings;
    }

    /**
     * Verifies a log. It changes nothing, and keeps a few hundred bytes for each live file in memory.
     *
     * @throws TableNotFoundException if there is no log
     * @throws StorageException if a file cannot be read, which says nothing about the log
     */
    public static LogVerification of(DeltaLog log) {
        return new LogVerification(TableFindings.of(log.table(), false));
    }

    /**
     * Like {@link #of}, and also checks that the newest version's data files and deletion vector files exist with the right
     * size. It opens none of them.
     *
     * @throws UnsupportedTableException if the table needs a reader feature that is unknown, or a catalog
     */
    public static LogVerification includingData(DeltaLog log) {
        return new LogVerification(TableFindings.of(log.table(), true));
    }

    /** How many data files were looked for. Empty if that was not asked for, or if the damage leaves open which are live. */
    public Optional<Long> getDataFileCount() {
        return findings.checked().map(unused -> findings.files());
    }

    /** Whether the log is valid, which means that no problem was found. */
    public boolean isSound() {
        return findings.problems().findAny().isEmpty();
    }

    /** The problems, by version. */
    public List<LogProblem> getProblems() {
        return findings.problems().map(LogProblem::new).toList();
    }

    /** How many commits were read. */
    public int getCommitCount() {
        return findings.log().listing().commits().size();
    }

    /** How many checkpoints were read, each with all its parts and sidecars. */
    public int getCheckpointCount() {
        return findings.log().listing().checkpoints().size();
    }

    /** How many {@code .crc} files were read. */
    public int getChecksumCount() {
        return findings.log().listing().checksums().size();
    }

    /** How many compactions were read. */
    public int getCompactionCount() {
        return findings.log().listing().compactions().size();
    }

    @Override
    public String toString() {
        return "LogVerification" + getProblems();
    }
}
