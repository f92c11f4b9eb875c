package dev.deltalog.cli;

import static dev.deltalog.runtime.TableFixture.SAMPLE;
import static dev.deltalog.runtime.TableFixture.sampleAddLine;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.deltalog.runtime.TableFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How the command line looks and listens at a terminal. */
class TerminalTest {
    @Test
    void numbersAndSizesReadAsTheFormatterWritesThem() {
        Random random = new Random(26);
        for (int i = 0; i < 2000; i++) {
            long value = random.nextLong() >> random.nextInt(64);
            assertThat(Text.number(value)).isEqualTo(String.format(Locale.ROOT, "%,d", value));
            int mebibytes = (1 << 20) + (random.nextInt(1023 << 4) << 16) + random.nextInt(2);
            assertThat(Text.bytes(mebibytes)).isEqualTo(String.format(Locale.ROOT, "%.1f MiB", mebibytes / 1048576.0));
        }
        assertThat(Text.bytes(Long.MAX_VALUE)).isEqualTo("8.0 EiB");
    }

    @TempDir
    Path folder;

    private static void assertFits(String text) {
        assertThat(text.lines())
                .isNotEmpty()
                .allSatisfy(line -> assertThat(Text.width(line)).as(line).isLessThanOrEqualTo(80));
    }

    static Stream<String> helpTopics() {
        return Stream.concat(Stream.of(""), ConventionsTest.commands().stream());
    }

    @ParameterizedTest
    @MethodSource("helpTopics")
    void helpFitsAndItsExamplesCanBePasted(String topic) {
        String help = (topic.isEmpty() ? Run.of("help") : Run.of("help", topic)).output();

        assertFits(help);
        assertThat(help.substring(help.indexOf("Examples:"))
                        .replace("\\\n", "")
                        .lines()
                        .skip(1)
                        .takeWhile(line -> !line.isEmpty()))
                .allMatch(example -> example.startsWith("  ") && example.contains("deltalog "));
    }

    @ParameterizedTest
    @ValueSource(strings = {"history", "files", "partitions", "actions", "describe --detail", "verify --data"})
    void aTableFitsAndLosesNoWord(String command) throws IOException {
        TableFixture table = TableFixture.sampleIn(folder);
        table.commit(5, sampleAddLine("part-00000-5d1c7a0e-3b52-4c8e-9f10-000000000004-c000.snappy.parquet", ""));
        Object[] words = Stream.concat(Stream.of(command.split(" ", -1)), Stream.of(table))
                .toArray();

        String narrow = Run.on(false, 80, "", words).out();

        // A location is one word of any length, and a conclusion is no table.
        assertFits(narrow.replaceAll("(?m)^(\\S+|\\d+ problems in .*)$", ""));
        assertThat(narrow.split("\\s+", -1)).isEqualTo(Run.of(words).out().split("\\s+", -1));
    }

    @ParameterizedTest
    @CsvSource({"200, 200", "'', 80", "0, 80", "wide, 80"})
    void theWidthComesFromColumns(String columns, int width) {
        assertThat(Terminal.widthIn(Map.of("COLUMNS", columns))).isEqualTo(width);
    }

    @Test
    void aTerminalGetsColour() {
        assertThat(Run.on(true, 80, "", "diff", SAMPLE).out()).contains("\033[1mFrom", "\033[32m  + ", "\033[31m  - ");
        assertThat(Run.on(true, 80, "", "verify", SAMPLE).out()).startsWith("\033[32mNo problems");
        assertThat(Run.on(true, 80, "", "verify", folder).err()).contains("\033[31mdeltalog: ");
        assertThat(Run.on(true, 80, "", "history", SAMPLE, "--operation=x").err())
                .contains("\033[33mdeltalog: warning");
        assertThat(Run.on(true, 80, "", "diff", SAMPLE, "--json").out()).doesNotContain("\033");
    }

    @Test
    void colourNeedsATerminalThatDoesNotRefuseIt() {
        assertThat(Style.isWanted(true, Map.of("TERM", "xterm"))).isTrue();
        assertThat(Style.isWanted(true, Map.of("NO_COLOR", "1"))).isFalse();
        assertThat(Style.isWanted(true, Map.of("TERM", "dumb"))).isFalse();
        assertThat(Style.isWanted(false, Map.of())).isFalse();
    }

    @Test
    void aLongListOfProblemsIsSummarized() throws IOException {
        TableFixture table = TableFixture.sampleIn(folder);
        table.commit(
                5,
                IntStream.range(0, 100)
                        .mapToObj(i -> sampleAddLine("f" + i, ""))
                        .toArray(String[]::new));

        assertThat(Run.of("verify", table, "--data").out())
                .contains("and 102 more, which --json lists", "105 problems")
                .hasLineCount(7);
        assertThat(Run.of("verify", table, "--data", "--json").out()).hasLineCount(105);
    }

    @Test
    void completionLeavesPathsToTheShell() throws IOException, InterruptedException {
        assumeTrue(Files.isExecutable(Path.of("/bin/bash")));
        Path script =
                Files.writeString(folder.resolve("script"), Run.of("completion").output() + """
                compopt() { echo "compopt $*"; }
                try() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); COMP_LINE="$*"; _complete_deltalog; echo "[${COMPREPLY[*]}]"; }
                try deltalog describe docs/
                try deltalog describe --det
                complete -p deltalog
                """);
        Process bash = new ProcessBuilder("/bin/bash", script.toString())
                .redirectErrorStream(true)
                .start();

        assertThat(new String(bash.getInputStream().readAllBytes(), UTF_8))
                .startsWith("[]\n[--detail]\ncomplete -o default");
        assertThat(bash.waitFor()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"fsck, deltalog verify", "fsck, deltalog repair", "health, deltalog describe", "show, deltalog describe"
    })
    void aCommandOfAnotherToolPointsToOurs(String typed, String meant) {
        assertThat(Run.of(typed, SAMPLE).errorWithStatus(2)).contains(meant);
    }

    @Test
    void theHelpSaysWhatFromMeans() {
        assertThat(Run.of("help", "changes").output())
                .containsIgnoringWhitespaces("--from=N The first commit to print. Its own changes are included");
        assertThat(Run.of("help", "diff").output())
                .containsIgnoringWhitespaces("--from=N The version to compare with. Its own changes are left out");
        assertThat(Run.of("changes", SAMPLE, "--from=v4", "--json").values("version"))
                .containsOnly("4");
        assertThat(Run.of("diff", SAMPLE, "--from=v4", "--json").output()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "--timestamp, now, 4",
        "--version, v2, 2",
        "--timestamp, 1741078895000, 3",
        "--timestamp, 1741078894999, 2",
        "--timestamp, 2025-03-04 09:01:35 UTC, 3",
        "--timestamp, 2025-03-04 10:01:35+01, 3",
        "--timestamp, 2025-03-04 10:01:34 +01, 2",
        "--timestamp, 2025-03-04T10:01:35.000+0100, 3",
        "--timestamp, 2025-03-04 9:02 GMT, 3",
        "--timestamp, 2025-03-04T10:01:35+01:00[Europe/Berlin], 3"
    })
    void aVersionIsFoundAsPeopleNameIt(String option, String value, String version) {
        assertThat(Run.of("describe", SAMPLE, option, value, "--json").values("version"))
                .containsExactly(version);
    }

    @Test
    void timesAndLengthsMayBeShortOrIso() {
        assertThat(LocalTime.ofInstant(new Converters.Time().convert("12:32:10 UTC"), ZoneOffset.UTC))
                .isEqualTo("12:32:10");
        assertThat(new Converters.Zone().convert("+01")).isEqualTo(ZoneOffset.ofHours(1));
        assertThat(Stream.of("P7D", "p1w", "PT168H", "P6DT23H60M").map(new Converters.Length()::convert))
                .containsOnly(Duration.ofDays(7));
        assertThat(Run.of("history", SAMPLE, "--since=P1D").output()).isEmpty();
        assertThat(Run.of("history", SAMPLE, "--since=now").output()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "P1M",
                "P",
                "PT",
                "-P1D",
                "1741078895",
                "20250304",
                "25:00",
                "09:00 CST",
                "09:00[Europe/Berlin]",
                "2025-03-04 09:00+25"
            })
    void anUnclearTimeIsRefused(String time) {
        assertThat(Run.of("history", SAMPLE, "--since=" + time).errorWithStatus(2))
                .contains("is not a time");
    }

    @Test
    void aVersionWithoutItsLetterGetsAHint() throws IOException {
        assertThat(Stream.of("describe", "history", "restore"))
                .allSatisfy(command -> assertThat(Run.of(command, SAMPLE + "@2").errorWithStatus(2))
                        .contains(SAMPLE + "@v2"));

        TableFixture.create(folder.resolve("t"));
        Run.of("create", folder.resolve("t@2"), "--schema=only INT").output();
        assertThat(Run.of("describe", folder.resolve("t@2")).output()).contains("only");
    }

    @Test
    void aTildeThatTheShellLeftGetsAHint() {
        assertThat(List.of(
                        Run.of("describe", "~/orders"),
                        Run.of("create", "~/orders", "--schema=id INT", "--dry-run"),
                        Run.of("files", SAMPLE, "--conf-file=~/site.xml")))
                .allSatisfy(run -> assertThat(run.errorWithStatus(2)).contains("did not expand the ~", "$HOME"));
    }
}
