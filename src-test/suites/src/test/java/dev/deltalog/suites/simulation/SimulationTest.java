package dev.deltalog.suites.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Interleaves writers, readers and maintenance jobs at each store call, on a store in memory and a simulated clock. No file that
 * a retained version or a clone needs may be deleted, and no read may be silently wrong. {@code -Ddeltalog.seeds=1-20000} chooses
 * the seeds, and each replays exactly.
 *
 * <p>The faults are those that a correct library can survive:
 *
 * <ul>
 *   <li>One observation of a job may be false, once or each time that it is made, but an independent second route is true. A
 *       listing is cut short while look-ups by name are right, or a look-up says "not found" while listings are right.
 *   <li>Any call may fail, before or after it takes effect, and a job may be killed before any call.
 *   <li>A job may stall for hours before any call, but a delete lands within half an hour of the job's last call.
 *   <li>A job, and so a writer's transaction, is shorter than the retention of the files and of the log.
 *   <li>A commit loses its last line only while its checksum bears witness, and a checkpoint is cut only if the log can do without it.
 * </ul>
 *
 * <p>A model that shares no code with the library replays each commit. Every file that a commit or checkpoint names must exist, a
 * restore must succeed three hours after a killed vacuum, and late vacuums must leave no garbage. From 200 seeds on, every fault
 * must have fired, and over a third of each kind of job succeeded. A new kind of job is a constant in {@link Job}.
 */
class SimulationTest {
    @Test
    void noNeededFileIsDeletedAndNoReadIsSilentlyWrong(@TempDir Path directory)
            throws IOException, InterruptedException {
        Path output = directory.resolve("output");
        Process simulation = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx512m",
                        "-XX:+UseSerialGC",
                        // The optimizing compiler pays only in a long run.
                        "-XX:TieredStopAtLevel=" + (System.getProperty("deltalog.seeds") == null ? 1 : 4),
                        "-Dorg.slf4j.simpleLogger.defaultLogLevel=off",
                        "-cp",
                        System.getProperty("java.class.path"),
                        SimulationMain.class.getName(),
                        System.getProperty("deltalog.seeds", "1-200"))
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            int status = simulation.waitFor();
            String report = Files.readString(output);
            assertThat(status).withFailMessage(() -> report).isZero();
            System.out.print(report);
        } finally {
            simulation.destroyForcibly();
        }
    }
}
