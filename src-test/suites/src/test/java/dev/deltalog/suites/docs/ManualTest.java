package dev.deltalog.suites.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.suites.packaging.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compiles and runs the Java in the README and in docs/. The conventions are in docs/contributing.md. */
class ManualTest {
    private static final Pattern RELATIVE_LINK = Pattern.compile("]\\((?![a-z]+:)([^)#\\s]+)");

    static List<Page> pages() throws IOException {
        List<Page> pages = new ArrayList<>();
        for (Path folder : List.of(Checkout.ROOT, Checkout.ROOT.resolve("docs"))) {
            try (Stream<Path> files = Files.list(folder)) {
                for (Path file : files.sorted().toList()) {
                    boolean isManual = !folder.equals(Checkout.ROOT) || file.endsWith("README.md");
                    if (isManual && file.toString().endsWith(".md")) {
                        pages.add(Page.read(file));
                    }
                }
            }
        }
        return pages;
    }

    static Stream<Page> pagesWithPrograms() throws IOException {
        return pages().stream().filter(page -> !Examples.ownBlocks(page).isEmpty());
    }

    @ParameterizedTest
    @MethodSource("pagesWithPrograms")
    void itsJavaCompilesAndRuns(Page page, @TempDir Path scratch) throws IOException, ReflectiveOperationException {
        Examples.compileAndRun(page, scratch);
    }

    @ParameterizedTest
    @MethodSource("pages")
    void itsQuotesAndLinksHold(Page page) throws IOException {
        assertThat(page.blocks()).hasSize((int) page.text()
                .lines()
                .filter(line -> line.strip().equals("```java"))
                .count());
        Examples.checkQuotes(page);
        RELATIVE_LINK
                .matcher(page.text())
                .results()
                .forEach(link ->
                        assertThat(page.file().resolveSibling(link.group(1))).exists());
    }
}
