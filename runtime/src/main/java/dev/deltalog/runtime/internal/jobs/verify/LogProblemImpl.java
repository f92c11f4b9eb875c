package dev.deltalog.runtime.internal.jobs.verify;

import dev.deltalog.runtime.LogProblem;
import dev.deltalog.runtime.LogProblemKind;
import java.util.Optional;

/** The public face of what verification found. */
public final class LogProblemImpl extends LogProblem {
    private final Problem problem;

    public LogProblemImpl(Problem problem) {
        this.problem = problem;
    }

    @Override
    public LogProblemKind getKind() {
        return problem.kind();
    }

    @Override
    public Optional<Long> getVersion() {
        return Optional.ofNullable(problem.version());
    }

    @Override
    public String getFileName() {
        return problem.fileName();
    }

    @Override
    public String getMessage() {
        return problem.message();
    }

    @Override
    public String toString() {
        return getKind() + ": " + getMessage();
    }
}
