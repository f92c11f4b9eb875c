package dev.deltalog.cli;

import dev.deltalog.cli.internal.json.ProblemLine;
import dev.deltalog.model.Secrets;
import dev.deltalog.runtime.LogProblem;
import dev.deltalog.runtime.LogProblemKind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Prints the problems of a table, the same way for {@code verify} and {@code repair}. */
final class Problems {
    private static final int MOST_LISTED = 20;
    private static final int EXAMPLES = 3;

    private Problems() {}

    /** A table and a blank line, or nothing for no problems. A long list shrinks to the first few of each kind, and a count. */
    static void print(List<LogProblem> problems, Terminal terminal) {
        int listed = problems.size() > MOST_LISTED ? EXAMPLES : MOST_LISTED;
        Map<LogProblemKind, Integer> counts = new LinkedHashMap<>();
        try (TextTable rows = new TextTable(terminal, ">VERSION", "PROBLEM", "DETAIL")) {
            for (LogProblem problem : problems) {
                if (counts.merge(problem.getKind(), 1, Integer::sum) <= listed) {
                    rows.row(
                            problem.getVersion().map(String::valueOf).orElse("-"),
                            label(problem.getKind()),
                            problem.getMessage());
                }
            }
            counts.forEach((kind, count) -> {
                if (count > listed) {
                    rows.row("", label(kind), "and " + Text.number(count - listed) + " more, which --json lists");
                }
            });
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
