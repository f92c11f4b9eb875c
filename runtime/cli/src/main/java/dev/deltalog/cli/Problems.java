package dev.deltalog.cli;

import dev.deltalog.cli.internal.json.ProblemLine;
import dev.deltalog.model.Secrets;
import dev.deltalog.runtime.LogProblem;
import dev.deltalog.runtime.LogProblemKind;
import java.util.List;
import java.util.Locale;

/** Prints the problems of a table, the same way for {@code verify} and {@code repair}. */
final class Problems {
    private Problems() {}

    /** A table and a blank line, or nothing for no problems. */
    static void print(List<LogProblem> problems, Terminal terminal) {
        try (TextTable rows = new TextTable(terminal, ">VERSION", "PROBLEM", "DETAIL")) {
            problems.forEach(problem -> rows.row(
                    problem.getVersion().map(String::valueOf).orElse("-"),
                    label(problem.getKind()),
                    problem.getMessage()));
        }
        if (!problems.isEmpty()) {
            terminal.blankLine();
        }
    }

    static ProblemLine json(LogProblem problem) {
        return ProblemLine.builder()
                .kind(problem.getKind().name())
                .version(problem.getVersion())
                .file(Secrets.hidePasswords(problem.getFileName()))
                .message(Secrets.hidePasswords(problem.getMessage()))
                .build();
    }

    private static String label(LogProblemKind kind) {
        return kind == LogProblemKind.BAD_HINT
                ? "bad _last_checkpoint"
                : kind.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
