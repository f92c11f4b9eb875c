package dev.deltalog.suites.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.suites.packaging.Checkout;
import dev.deltalog.suites.support.Logs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The Java examples of the last release's manual compile and run, unless an upgrade step names the break. */
class ReleasedManualTest {
    private static final Path FROZEN = Checkout.ROOT.resolve("src-test/suites/src/test/resources/released-manual");

    static List<Page> pages() throws IOException {
        List<Page> pages = new ArrayList<>();
        for (Path file : Logs.filesBelow(FROZEN)) {
            if (file.toString().endsWith(".md")) {
                pages.add(Page.read(file));
            }
        }
        return pages;
    }

    @ParameterizedTest
    @MethodSource("pages")
    void itsExamplesStillWork(Page page, @TempDir Path scratch) throws IOException, ReflectiveOperationException {
        Page promised = page.withoutExcusedBlocks();
        Examples.checkQuotes(promised);
        Examples.compileAndRun(promised, scratch);
    }

    @ParameterizedTest
    @MethodSource("pages")
    void anExcusedExampleNamesAnUpgradeStep(Page page) throws IOException {
        List<String> steps = upgradeSteps();
        assertThat(page.blocks().stream().flatMap(block -> block.excuse().stream()))
                .allSatisfy(excuse -> assertThat(steps)
                        .as("the upgrade steps that start with '%s'", excuse)
                        .filteredOn(step -> step.startsWith(excuse))
                        .hasSize(1));
    }

    /** The steps of the newest release in the changelog. */
    private static List<String> upgradeSteps() throws IOException {
        String newest = Files.readString(Checkout.ROOT.resolve("CHANGELOG.md")).split("\n## ", -1)[1];
        return Stream.of(newest.split("\n### "))
                .filter(section -> section.startsWith("Upgrade steps"))
                .flatMap(section -> Stream.of(section.split("\n- ")).skip(1))
                .toList();
    }
}
