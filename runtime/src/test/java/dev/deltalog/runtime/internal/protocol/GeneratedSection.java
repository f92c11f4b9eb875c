package dev.deltalog.runtime.internal.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A part of a page of the manual that comes from code. It lies between two comments that name it. */
public final class GeneratedSection {
    private GeneratedSection() {}

    /** Fails if the page is out of date. With {@code -Ddeltalog.refresh}, it rewrites the page instead. */
    public static void check(String page, String name, String content) throws IOException {
        Path file = Path.of(System.getProperty("deltalog.root"), "docs", page);
        String text = Files.readString(file);
        String opening = "<!-- generated: " + name + " -->\n";
        assertThat(text).contains(opening);
        int start = text.indexOf(opening) + opening.length();
        int end = text.indexOf("<!-- end -->", start);
        if (System.getProperty("deltalog.refresh") != null) {
            Files.writeString(file, text.substring(0, start) + content + text.substring(end));
        } else {
            assertThat(text.substring(start, end))
                    .as("%s. Run this test with -Ddeltalog.refresh", page)
                    .isEqualTo(content);
        }
    }

    /** A Markdown table whose first row is the header. */
    public static String table(List<List<String>> rows) {
        List<String> lines = new ArrayList<>(rows.stream()
                .map(row -> "| " + String.join(" | ", row) + " |\n")
                .toList());
        lines.add(1, "|" + "---|".repeat(rows.get(0).size()) + "\n");
        return String.join("", lines);
    }
}
