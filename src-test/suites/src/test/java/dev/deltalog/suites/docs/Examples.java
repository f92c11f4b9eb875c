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
import java.util.List;
import java.util.spi.ToolProvider;

/** Checks the Java blocks of a page against today's code. */
final class Examples {
    private Examples() {}

    static void compileAndRun(Page page, Path scratch) throws IOException, ReflectiveOperationException {
        Checkout.copy(Checkout.SAMPLE_TABLE, scratch.resolve(PageProgram.TABLE));
        Path source = scratch.resolve(PageProgram.CLASS_NAME + ".java");
        Files.writeString(source, PageProgram.of(ownBlocks(page), scratch));

        compile(source, page);
        run(scratch);
    }

    /** A quoted block is built and tested with the file that it quotes. */
    static void checkQuotes(Page page) throws IOException {
        for (Page.Block block :
                page.blocks().stream().filter(Page.Block::isQuoted).toList()) {
            assertThat(withoutLayout(Files.readString(Checkout.ROOT.resolve(block.quotedFile()))))
                    .as("%s, line %d, quotes %s", page, block.line(), block.quotedFile())
                    .containsSubsequence(block.code()
                            .lines()
                            .map(Examples::withoutLayout)
                            .filter(line -> !line.isEmpty())
                            .toList());
        }
    }

    static List<Page.Block> ownBlocks(Page page) {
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
        try (URLClassLoader loader = new URLClassLoader(path, Examples.class.getClassLoader())) {
            loader.loadClass(PageProgram.CLASS_NAME).getMethod("run").invoke(null);
        } finally {
            System.setOut(console);
        }
    }
}
