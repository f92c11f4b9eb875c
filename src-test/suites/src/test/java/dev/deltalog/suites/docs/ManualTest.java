package dev.deltalog.suites.docs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.suites.packaging.Checkout;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compiles and runs the Java in the README and in docs/. The conventions are in docs/development.md. */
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
        return pages().stream().filter(page -> !ownBlocks(page).isEmpty());
    }

    @ParameterizedTest
    @MethodSource("pagesWithPrograms")
    void itsJavaCompilesAndRuns(Page page, @TempDir Path scratch) throws IOException, ReflectiveOperationException {
        Checkout.copy(Checkout.SAMPLE_TABLE, scratch.resolve(PageProgram.TABLE));
        Path source = scratch.resolve(PageProgram.CLASS_NAME + ".java");
        Files.writeString(source, PageProgram.of(ownBlocks(page), scratch));

        compile(source, page);
        run(scratch);
    }

    @ParameterizedTest
    @MethodSource("pages")
    void itsQuotesAndLinksHold(Page page) throws IOException {
        assertThat(page.blocks()).hasSize((int) page.text()
                .lines()
                .filter(line -> line.strip().equals("```java"))
                .count());
        for (Page.Block block :
                page.blocks().stream().filter(Page.Block::isQuoted).toList()) {
            assertThat(withoutLayout(Files.readString(Checkout.ROOT.resolve(block.quotedFile()))))
                    .as("%s, line %d, quotes %s", page, block.line(), block.quotedFile())
                    .containsSubsequence(block.code()
                            .lines()
                            .map(ManualTest::withoutLayout)
                            .filter(line -> !line.isEmpty())
                            .toList());
        }
        RELATIVE_LINK
                .matcher(page.text())
                .results()
                .forEach(link ->
                        assertThat(page.file().resolveSibling(link.group(1))).exists());
    }

    private static List<Page.Block> ownBlocks(Page page) {
        return page.blocks().stream().filter(block -> !block.isQuoted()).toList();
    }

    private static String withoutLayout(String code) {
        return code.replaceAll("\\s+", "");
    }

    private static void compile(Path source, Page page) {
        StringWriter messages = new StringWriter();
        PrintWriter to = new PrintWriter(messages);
        int status = ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(
                        to,
                        to,
                        "-proc:none",
                        "-encoding",
                        "UTF-8",
                        "-cp",
                        System.getProperty("java.class.path"),
                        source.toString());
        assertThat(status)
                .as(messages.toString()
                        .replace(source.toString(), page.toString())
                        .replace("%", "%%"))
                .isZero();
    }

    private static void run(Path classes) throws IOException, ReflectiveOperationException {
        PrintStream console = System.out;
        System.setOut(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8));
        URL[] path = {classes.toUri().toURL()};
        try (URLClassLoader loader = new URLClassLoader(path, ManualTest.class.getClassLoader())) {
            loader.loadClass(PageProgram.CLASS_NAME).getMethod("run").invoke(null);
        } finally {
            System.setOut(console);
        }
    }
}
