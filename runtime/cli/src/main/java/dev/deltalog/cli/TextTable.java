package dev.deltalog.cli;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Aligned columns. The first rows set the widths and later ones stream, so a table of any length takes little memory. */
final class TextTable implements AutoCloseable {
    private static final int MEASURED_ROWS = 1000;

    // One enormous cell should not push every other row off the screen.
    private static final int MAX_PADDED_WIDTH = 160;

    private final Terminal terminal;
    private final List<String> header;
    private final boolean[] alignsRight;
    private final int[] widths;
    private final List<List<String>> held = new ArrayList<>();
    private String indent = "";
    private boolean streaming;

    /** @param titles one for each column. A leading {@code >} aligns it right. If all are empty, there is no header. */
    TextTable(Terminal terminal, String... titles) {
        this.terminal = terminal;
        this.header = Arrays.stream(titles)
                .map(title -> Text.printable(title.startsWith(">") ? title.substring(1) : title))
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
        List<String> row = Arrays.stream(cells).map(Text::printable).toList();
        if (streaming) {
            terminal.line(format(row));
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
            terminal.heading(format(header));
        }
        held.forEach(row -> terminal.line(format(row)));
        held.clear();
    }

    private void measure(List<String> row) {
        for (int i = 0; i < row.size(); i++) {
            widths[i] = Math.max(widths[i], Math.min(Text.width(row.get(i)), MAX_PADDED_WIDTH));
        }
    }

    private String format(List<String> row) {
        StringBuilder line = new StringBuilder(indent);
        for (int i = 0; i < row.size(); i++) {
            String padding = " ".repeat(Math.max(0, widths[i] - Text.width(row.get(i))));
            line.append(i == 0 ? "" : "  ").append(alignsRight[i] ? padding + row.get(i) : row.get(i) + padding);
        }
        return line.toString().stripTrailing();
    }
}
