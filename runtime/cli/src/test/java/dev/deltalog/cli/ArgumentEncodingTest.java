package dev.deltalog.cli;

import static dev.deltalog.runtime.TableFixture.SAMPLE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Starts real JVMs, since arguments are decoded before {@code main}. Only on Linux does the locale decide how. */
@EnabledOnOs(OS.LINUX)
class ArgumentEncodingTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            C | files "$TABLE" --where "customer = '${UTF8}mile'" | 4
            C | describe "$TABLE/caf$UTF8" | 2
            C | describe "$TABLE" -D "fs.secret=hunter$UTF8" | 4
            C | commit missing - "--operation=${UTF8}CRIRE" | 4
            C.UTF-8 | files "$TABLE" --where "customer = '${LATIN1}mile'" | 4
            """)
    void anUndecodedArgumentIsAUsageErrorThatNamesTheLocale(String locale, String words, int position)
            throws Exception {
        Run run = run(locale, words);

        assertThat(run.errorWithStatus(2))
                .contains("argument " + position, "LC_ALL=" + locale + ")")
                .doesNotContain("hunter");
        assertThat(run.out()).isEmpty();
    }

    @Test
    void aUtf8LocaleDeliversTheArgument() throws Exception {
        assertThat(run("C.UTF-8", "files \"$TABLE\" --where \"customer = '${UTF8}mile'\"")
                        .out())
                .contains("Émile")
                .isEqualTo(
                        Run.of("files", SAMPLE, "--where", "customer = 'Émile'").output());
    }

    // The shell makes the bytes of É, so that the locale of this JVM does not matter.
    private Run run(String locale, String words) throws Exception {
        String script = "UTF8=$(printf '\\303\\211'); LATIN1=$(printf '\\311'); exec \"$0\" -Xmx128m \"$1\" " + words;
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        Path out = folder.resolve("out");
        Path err = folder.resolve("err");
        ProcessBuilder child = new ProcessBuilder("sh", "-c", script, java.toString(), Main.class.getName())
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        child.environment().clear();
        child.environment().put("LC_ALL", locale);
        child.environment().put("TABLE", SAMPLE.toAbsolutePath().toString());
        child.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        Process process = child.start();
        process.getOutputStream().close();
        return new Run(process.waitFor(), Files.readString(out, UTF_8), Files.readString(err, UTF_8));
    }
}
