package dev.deltalog.suites.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** A finished child process. */
record Command(int status, String out, String err) {
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    static Command run(Path directory, String... words) throws IOException, InterruptedException {
        Path out = Files.createTempFile("deltalog", ".out");
        Path err = Files.createTempFile("deltalog", ".err");
        Process process = new ProcessBuilder(words)
                .directory(directory.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        try {
            assertThat(process.waitFor(10, TimeUnit.MINUTES))
                    .as("%s ends", words[0])
                    .isTrue();
            return new Command(process.exitValue(), Files.readString(out), Files.readString(err));
        } finally {
            process.destroyForcibly();
            Files.delete(out);
            Files.delete(err);
        }
    }

    /** The standard output, once the exit status is known to be this one. */
    String outputWithStatus(int expected) {
        assertThat(status).as("the exit status after:%n%s%s", out, err).isEqualTo(expected);
        return out;
    }
}
