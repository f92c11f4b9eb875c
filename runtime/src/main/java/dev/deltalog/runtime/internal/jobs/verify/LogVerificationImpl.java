package dev.deltalog.runtime.internal.jobs.verify;

import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.LogProblem;
import dev.deltalog.runtime.LogVerification;
import dev.deltalog.runtime.internal.jobs.TableFindings;
import dev.deltalog.runtime.internal.table.DeltaLogImpl;
import java.util.List;
import java.util.Optional;

/** The public face of what verification found. */
public final class LogVerificationImpl extends LogVerification {
    private final TableFindings findings;

    private LogVerificationImpl(TableFindings findings) {
        this.findings = findings;
    }

    public static LogVerification of(DeltaLog log) {
        return new LogVerificationImpl(TableFindings.of(DeltaLogImpl.tableOf(log), false));
    }

    public TableFindings findings() {
        return findings;
    }

    public static LogVerificationImpl includingData(DeltaLog log) {
        return new LogVerificationImpl(TableFindings.of(DeltaLogImpl.tableOf(log), true));
    }

    @Override
    public Optional<Long> getDataFileCount() {
        return findings.checked().map(unused -> findings.files());
    }

    @Override
    public boolean isSound() {
        return findings.lost().isEmpty()
                && findings.problemsBesidesLostFiles().findAny().isEmpty();
    }

    @Override
    public List<LogProblem> getProblems() {
        return findings.problems().toList();
    }

    @Override
    public int getCommitCount() {
        return findings.log().listing().commits().size();
    }

    @Override
    public int getCheckpointCount() {
        return findings.log().listing().checkpoints().size();
    }

    @Override
    public int getChecksumCount() {
        return findings.log().listing().checksums().size();
    }

    @Override
    public int getCompactionCount() {
        return findings.log().listing().compactions().size();
    }

    @Override
    public String toString() {
        return "LogVerification" + getProblems();
    }
}
