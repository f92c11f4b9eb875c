package dev.deltalog.cli;

import dev.deltalog.model.JsonValue;
import dev.deltalog.runtime.LogProblem;
import dev.deltalog.runtime.LogProblemKind;
import dev.deltalog.runtime.LogVerification;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "verify",
        header = "Check every file of a log against the others. Exits 1 on damage.",
        description =
                "It finds gaps, unreadable files, incomplete checkpoints, missing sidecars, a bad _last_checkpoint, and"
                        + " checksums, checkpoints and compactions that disagree with the commits. With --json, each line is a problem.",
        footer = "  deltalog verify docs/examples/orders")
final class VerifyCommand extends StoreCommand {
    @Parameters(paramLabel = "TABLE", description = TABLE)
    String table = "";

    @Override
    void execute(Terminal terminal) {
        LogVerification verification = LogVerification.of(wholeLog(table));
        List<LogProblem> problems = verification.getProblems();
        if (!verification.isSound()) {
            foundFault();
        }
        if (json) {
            problems.forEach(problem -> toJson(problem).printTo(terminal));
            return;
        }
        try (TextTable rows = new TextTable(terminal, ">VERSION", "PROBLEM", "DETAIL")) {
            problems.forEach(problem -> rows.row(
                    problem.getVersion().map(String::valueOf).orElse("-"),
                    label(problem.getKind()),
                    problem.getMessage()));
        }
        if (!problems.isEmpty()) {
            terminal.blankLine();
        }
        terminal.line((problems.isEmpty() ? "No problems" : Text.count(problems.size(), "problem")) + " in "
                + Text.count(verification.getCommitCount(), "commit") + ", "
                + Text.count(verification.getCheckpointCount(), "checkpoint") + ", "
                + Text.count(verification.getChecksumCount(), "checksum") + " and "
                + Text.count(verification.getCompactionCount(), "compaction") + ".");
    }

    private static String label(LogProblemKind kind) {
        return kind == LogProblemKind.BAD_HINT
                ? "bad _last_checkpoint"
                : kind.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    private static JsonLine toJson(LogProblem problem) {
        return new JsonLine()
                .put("kind", problem.getKind().name())
                .put("version", problem.getVersion(), JsonValue::of)
                .put("file", problem.getFileName())
                .put("message", problem.getMessage());
    }
}
