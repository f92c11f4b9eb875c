package dev.deltalog.cli;

import static dev.deltalog.runtime.TableFixture.SAMPLE;
import static dev.deltalog.runtime.TableFixture.sampleAddLine;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.JsonObject;
import dev.deltalog.runtime.TableFixture;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine.Command;

/** What holds for every command: help, exit statuses, one-line errors and safe output. */
class ConventionsTest {
    @TempDir
    Path folder;

    static List<String> commands() {
        return Main.COMMANDS.stream()
                .map(type -> type.getAnnotation(Command.class).name())
                .toList();
    }

    @ParameterizedTest
    @MethodSource("commands")
    void eachCommandHasHelpWithExamples(String command) {
        assertThat(Run.of(command, "--help").output())
                .containsSubsequence("Usage: deltalog " + command, "Examples:", "deltalog " + command)
                .isEqualTo(Run.of("help", command).output());
    }

    @Test
    void theOverviewTheCompletionAndTheManualNameEveryCommand() throws IOException {
        assertThat(Run.of("--help").output()).contains(commands());
        assertThat(Run.of("completion").output()).contains(commands()).contains("complete -F", "--where");
        assertThat(Files.readString(SAMPLE.resolve("../../command-line.md")))
                .contains(commands().stream().map(name -> "`" + name).toList());
        assertThat(Run.of("--version").output()).startsWith("deltalog ");
        assertThat(Run.of()).matches(run -> run.status() == 2 && run.err().contains("Commands:"));
    }

    @Test
    void schemaPrintsTheJsonSchema() {
        assertThat(JsonObject.parse(Run.of("schema").output()).asMap()).containsKeys("$schema", "$defs");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "2|descibe T|Did you mean",
                "2|describe|TABLE",
                "2|describe T --version -1|not a whole number",
                "2|describe T --timestamp 2025-02-30|not a time",
                "2|describe T@v1 --version 2|only one",
                "2|files T --where id>|position",
                "2|files T --where amout>1|amount",
                "2|verify T@v1|leave the suffix off",
                "2|compact T --from 3 --to 3|must be later",
                "2|changes T --from 3 --to 2|before",
                "2|actions - --version 1|need a table",
                "1|describe T/nothing|nothing",
                "1|describe T@v9|9",
                "1|describe T@20250230000000000|20250230",
                "1|actions T/_delta_log/7.json|there is no file",
                "1|describe T --conf-file none.xml|none.xml",
                "1|describe T -D deltalog.threads=none|deltalog.threads",
                "1|describe nosuchscheme:///table|DELTALOG_CLASSPATH"
            })
    void anErrorIsOneLineWithItsStatus(int status, String words, String message) {
        Object[] arguments = Arrays.stream(words.split(" ", -1))
                .map(word -> word.startsWith("T") ? SAMPLE + word.substring(1) : word)
                .toArray();

        Run run = Run.of(arguments);

        assertThat(run.errorWithStatus(status)).contains(message);
        assertThat(run.out()).isEmpty();
    }

    @Test
    void settingsComeFromFilesAndOptionsOverrideThem() throws IOException {
        Path file = Files.writeString(
                folder.resolve("site.xml"),
                "<configuration><property><name>deltalog.threads</name><value>none</value></property></configuration>");

        assertThat(Run.of("history", SAMPLE, "--conf-file", file).errorWithStatus(1))
                .contains("deltalog.threads");
        assertThat(Run.of("history", SAMPLE, "--conf-file", file, "-Ddeltalog.threads=1")
                        .output())
                .contains("OPTIMIZE");
    }

    @Test
    void aMalformedSettingsFileIsNamedWithItsFault() throws IOException {
        Path file = Files.writeString(folder.resolve("site.xml"), "<configuration><property>");

        assertThat(Run.of("history", SAMPLE, "--conf-file", file).errorWithStatus(1))
                .contains("cannot read the Hadoop settings", "site.xml", "close tag for element <property>")
                .doesNotContain("Exception");
    }

    @Test
    void verboseAddsTheStackTrace() {
        assertThat(Run.of("describe", folder, "--verbose").err())
                .contains("TableNotFoundException", "    at dev.deltalog");
    }

    @Test
    void controlCharactersNeverReachTheTerminal() throws IOException {
        String escaped = "a\\u001b[2J\\u009b\\u007f\\u202e\\u0007";
        TableFixture table = TableFixture.sampleIn(folder);
        table.commit(
                5, sampleAddLine(escaped, "'" + escaped + "':1"), "{'txn':{'appId':'" + escaped + "','version':1}}");
        List<Run> runs = List.of(
                Run.of("files", table),
                Run.of("files", table, "--json"),
                Run.of("describe", table),
                Run.of("changes", table),
                Run.of("drift", table),
                Run.withInput("{\"txn\":{\"version\":\"" + escaped + "\"}}", "actions", "-"));

        assertThat(runs)
                .allSatisfy(run -> assertThat(run.out() + run.err())
                        .containsIgnoringCase(escaped)
                        .matches("[ -~\n]*"));
    }

    @Test
    void wideCharactersKeepColumnsAligned() {
        assertThat(Text.width("注文a한e\u0301")).isEqualTo(8);
    }

    @ParameterizedTest
    @CsvSource({
        "Broken pipe, 0, ''",
        "No space left on device, 1, deltalog: cannot write the output: No space left on device"
    })
    void aClosedPipeEndsQuietlyButAFullDiskDoesNot(String cause, int status, String error) {
        OutputStream failing = new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                throw new IOException(cause);
            }
        };
        ByteArrayOutputStream err = new ByteArrayOutputStream();

        assertThat(Main.run(new Terminal(InputStream.nullInputStream(), failing, err, false, false), "schema"))
                .isEqualTo(status);
        assertThat(err.toString(UTF_8).strip()).isEqualTo(error);
    }

    @Test
    void progressIsWipedAndStaysAway() {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Progress progress = new Progress(new PrintStream(err, true, UTF_8), true);

        progress.countFile();
        progress.draw("files", 0, 3);
        progress.stop();
        progress.draw("files", 1, 4);

        assertThat(err.toString(UTF_8)).isEqualTo("\r\033[K| files: 3 s, 1 file\r\033[K");
    }

    @Test
    void aTokenThatIsTypedAsAnOptionIsNotRepeated() {
        assertThat(Run.of("describe", "a.b.c", "--token", "s3cret").errorWithStatus(2))
                .contains("--token-file")
                .doesNotContain("s3cret");
        assertThat(Run.of("describe", "a.b.c", "--catalog-token=s3cret").errorWithStatus(2))
                .doesNotContain("s3cret");
    }
}
