package dev.deltalog.interop.engines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs {@code writers.py} with one of the Pythons of {@code .ci/with-python}. */
final class Python {
    private Python() {}

    /** Gives the lines that the script prints. The environment variable names the Python. */
    static List<String> run(Path folder, String variable, String... arguments)
            throws IOException, InterruptedException {
        String script =
                Path.of("src/test/resources/writers.py").toAbsolutePath().toString();
        Path errors = folder.resolve("errors");
        Process process = new ProcessBuilder(
                        Stream.concat(Stream.of(System.getenv(variable), script), Stream.of(arguments))
                                .toList())
                .directory(folder.toFile())
                .redirectError(errors.toFile())
                .start();
        List<String> lines = process.inputReader(UTF_8).lines().toList();
        assertThat(process.waitFor()).as("%s", Files.readString(errors)).isZero();
        return lines;
    }
}
