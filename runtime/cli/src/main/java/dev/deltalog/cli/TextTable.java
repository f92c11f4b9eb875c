package dev.deltalog.cli;

import dev.deltalog.model.Secrets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Aligned columns. The first rows set the widths and later ones stream, so a table of any length takes little memory. Columns that
 * do not fit the terminal continue on an indented line.
 */
final class TextTable implements AutoCloseable {
    private static final int MEASURED_ROWS = 1000;

    // One enormous cell should not push every other row off the screen.
    private static final int MAX_PADDED_WIDTH = 160;

    /** With this much room, the last column wraps where it stands. */
    private static final int MIN_WRAPPED_WIDTH = 30;

    private static final int MAX_FREE_WIDTH = 8;

    private final Terminal terminal;
    private final List<String> header;
    private final boolean[] alignsRight;
    private final int[] widths;
    private final List<List<String>> held = new ArrayList<>();
    private String indent = "";
    private boolean streaming;

    /** @param titles one for each column. A leading {@code >} aligns it right, and a leading {@code <} or none left. If all are empty, there is no header. */
    TextTable(Terminal terminal, String... titles) {
        this.terminal = terminal;
        this.header = Arrays.stream(titles)
                .map(title -> Text.printable(title.replaceFirst("^[<>]", "")))
                .toList();
        this.alignsRight = new boolean[titles.length];
        this.widths = new int[titles.length];
        for (int i = 0; i < titles.length; i++) {
            alignsRight[i] = titles[i].startsWith(">");
        }
        measure(header);
    }

    TextTable indented() {
        indent = "  ";
        return this;
    }

    void row(String... cells) {
        List<String> row = Arrays.stream(cells)
                .map(Secrets::hidePasswords)
                .map(Text::printable)
                .toList();
        if (streaming) {
            format(row).forEach(terminal::line);
            return;
        }
        measure(row);
        held.add(row);
        if (held.size() == MEASURED_ROWS) {
            release();
        }
    }

    /** Prints the rows that are still held. A table without rows prints nothing. */
    @Override
    public void close() {
        if (!streaming && !held.isEmpty()) {
            release();
        }
    }

    private void release() {
        streaming = true;
        if (!header.stream().allMatch(String::isEmpty)) {
            format(header).forEach(terminal::heading);
        }
        held.forEach(row -> format(row).forEach(terminal::line));
        held.clear();
    }

    private void measure(List<String> row) {
        for (int i = 0; i < row.size(); i++) {
            widths[i] = Math.max(widths[i], Math.min(Text.width(row.get(i)), MAX_PADDED_WIDTH));
        }
    }

    private List<String> format(List<String> row) {
        List<String> lines = new ArrayList<>();
        String line = indent;
        int offset = indent.length();
        for (int i = 0; i < row.size(); i++) {
            int needed = i == widths.length - 1 && !alignsRight[i] ? Math.min(widths[i], MIN_WRAPPED_WIDTH) : widths[i];
            if (i > 0 && offset + needed > terminal.width()) {
                lines.add(line);
                // A short first column, such as a version, is left free, so that each row stands out.
                line = indent + " ".repeat(widths[0] <= MAX_FREE_WIDTH ? widths[0] + 2 : 4);
                offset = line.length();
            }
            int padding = alignsRight[i] ? widths[i] - Text.width(row.get(i)) : 0;
            String start = line + " ".repeat(Math.max(0, offset + padding - Text.width(line)));
            lines.addAll(row.get(i).isEmpty() ? List.of(start) : Text.wrap(start, row.get(i), terminal.width()));
            line = lines.remove(lines.size() - 1) + "  ";
            offset += widths[i] + 2;
        }
        lines.add(line);
        return lines.stream()
                .map(String::stripTrailing)
                .filter(text -> !text.isEmpty())
                .toList();
    }
}
