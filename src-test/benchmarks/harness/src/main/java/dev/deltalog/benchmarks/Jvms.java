package dev.deltalog.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts JVMs on the class paths that Maven wrote for the modules under {@code modules}. */
record Jvms(Path modules, List<String> extraOptions) {

    /** Runs a main class to its end, and returns the lines that it printed. */
    List<String> run(String module, List<String> options, String mainClass, String... arguments) throws IOException {
        Process process = command(module, options, mainClass, arguments)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        await(process, mainClass);
        return output.lines().toList();
    }

    /** The work after a commit survives a lack of memory, which must fail the job all the same. */
    static List<String> heap(int megabytes) {
        return List.of("-Xmx" + megabytes + "m", "-XX:+ExitOnOutOfMemoryError");
    }

    private ProcessBuilder command(String module, List<String> options, String mainClass, String... arguments)
            throws IOException {
        Path target = modules.resolve(module).resolve("target");
        String classPath = target.resolve("classes")
                + File.pathSeparator
                + Files.readString(target.resolve("classpath")).strip();
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(options);
        command.addAll(extraOptions);
        command.addAll(List.of("-cp", classPath, mainClass));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command);
    }

    static void await(Process process, String mainClass) throws IOException {
        try {
            if (process.waitFor() != 0) {
                throw new IOException(mainClass + " ended with status " + process.exitValue());
            }
        } catch (InterruptedException e) {
            process.destroy();
            Thread.currentThread().interrupt();
            throw new InterruptedIOException(mainClass + " was interrupted");
        }
    }
}
