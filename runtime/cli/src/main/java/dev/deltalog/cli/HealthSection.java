package dev.deltalog.cli;

import dev.deltalog.runtime.maintenance.FileSummary;
import dev.deltalog.runtime.maintenance.HealthReport;

/** The part of {@code describe} that says what slows a table's readers. */
final class HealthSection {
    private HealthSection() {}

    static void print(HealthReport health, Terminal terminal) {
        terminal.blankLine();
        try (TextTable rows = new TextTable(terminal, "HEALTH", "")) {
            rows.row(
                    "Commits since a checkpoint",
                    Text.number(health.getCommitsSinceCheckpoint())
                            + health.getCheckpointVersion()
                                    .map(version -> ", after version " + version)
                                    .orElse(", with no checkpoint"));
            rows.row("Small files", describe(health.getSmallFiles()));
            rows.row("Deleted rows", Text.number(health.getDeletedRows()));
            rows.row("Files with many deleted rows", describe(health.getFilesWithManyDeletedRows()));
            rows.row("Files without statistics", describe(health.getFilesWithoutStatistics()));
        }
        health.getAdvice()
                .forEach(advice -> Text.wrap("Advice: ", advice.getMessage(), terminal.width())
                        .forEach(terminal::line));
    }

    static String describe(FileSummary files) {
        return Text.number(files.getCount()) + ", " + Text.bytes(files.getSizeInBytes());
    }
}
