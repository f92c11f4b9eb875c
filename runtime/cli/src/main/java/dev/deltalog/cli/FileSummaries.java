package dev.deltalog.cli;

import dev.deltalog.runtime.maintenance.FileSummary;
import java.util.Map;

/** Prints the files of a plan, the same way for every command. */
final class FileSummaries {
    private FileSummaries() {}

    /** Prints nothing for no files. The deed is a verb such as "Would delete". */
    static void print(String deed, FileSummary files, Terminal terminal) {
        if (files.getCount() > 0) {
            terminal.line(deed + " " + Text.count(files.getCount(), "file") + ", " + Text.bytes(files.getSizeInBytes())
                    + ":");
            files.getExamples().forEach(path -> terminal.line("  " + path));
            long others = files.getCount() - files.getExamples().size();
            if (others > 0) {
                terminal.line("  and " + Text.number(others) + " more");
            }
        }
    }

    static void printWithoutBounds(Map<String, FileSummary> byReason, Terminal terminal) {
        byReason.forEach((reason, files) -> print("No bounds, as " + reason + ", for", files, terminal));
        if (!byReason.isEmpty()) {
            terminal.line("'deltalog analyze --from-rows' computes bounds from the rows.");
        }
    }
}
