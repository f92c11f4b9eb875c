package dev.deltalog.cli;

import dev.deltalog.model.Secrets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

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
        List<String> row = new ArrayList<>(cells.length);
        for (String cell : cells) {
            row.add(Text.printable(Secrets.hidePasswords(cell)));
        }
        if (streaming) {
            format(row, terminal::line);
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
            format(header, terminal::heading);
        }
        held.forEach(row -> format(row, terminal::line));
        held.clear();
    }

    private void measure(List<String> row) {
        for (int i = 0; i < row.size(); i++) {
            widths[i] = Math.max(widths[i], Math.min(Text.width(row.get(i)), MAX_PADDED_WIDTH));
        }
    }

    private void format(List<String> row, Consumer<String> lines) {
        StringBuilder line = new StringBuilder(128).append(indent);
        int used = indent.length();
        int offset = used;
        for (int i = 0; i < row.size(); i++) {
            int needed = i == widths.length - 1 && !alignsRight[i] ? Math.min(widths[i], MIN_WRAPPED_WIDTH) : widths[i];
            if (i > 0 && offset + needed > terminal.width()) {
                print(line.toString(), lines);

                // A short first column, such as a version, is left free, so that each row stands out.
                offset = indent.length() + (widths[0] <= MAX_FREE_WIDTH ? widths[0] + 2 : 4);
                line.replace(0, line.length(), " ".repeat(offset));
                used = offset;
            }
            String cell = row.get(i);
            int width = Text.width(cell);
            for (int start = offset + (alignsRight[i] ? widths[i] - width : 0); used < start; used++) {
                line.append(' ');
            }
            if (cell.isEmpty() || used + width <= terminal.width()) {
                line.append(cell);
                used += width;
            } else {
                List<String> wrapped = Text.wrap(line.toString(), cell, terminal.width());
                wrapped.subList(0, wrapped.size() - 1).forEach(full -> print(full, lines));
                String last = wrapped.get(wrapped.size() - 1);
                line.replace(0, line.length(), last);
                used = Text.width(last);
            }
            line.append("  ");
            used += 2;
            offset += widths[i] + 2;
        }
        print(line.toString(), lines);
    }

    private static void print(String line, Consumer<String> lines) {
        if (!line.isBlank()) {
            lines.accept(line.stripTrailing());
        }
    }
}
