package dev.deltalog.suites.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.LogVerification;
import dev.deltalog.runtime.TableFixture;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class ProcessRaceTest {
    private static final int APPENDS = 100;

    @TempDir
    Path root;

    @Test
    @Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void fourProcessesAppendWhileOneIsKilled() throws Exception {
        TableFixture table = TableFixture.create(
                root,
                "delta.enableInCommitTimestamps",
                "true",
                "delta.enableRowTracking",
                "true",
                "delta.checkpointInterval",
                "50");
        List<Process> writers = new ArrayList<>();
        List<String> acknowledged = new ArrayList<>();
        try {
            for (int i = 0; i < 4; i++) {
                writers.add(start("writer" + i));
            }
            acknowledged.addAll(killAfter(30, writers.get(0)));
            for (Process survivor : writers.subList(1, 4)) {
                List<String> lines = survivor.inputReader(UTF_8).lines().toList();
                assertThat(survivor.waitFor()).isZero();
                assertThat(lines).hasSize(APPENDS);
                acknowledged.addAll(lines);
            }
        } finally {
            writers.forEach(Process::destroyForcibly);
        }

        long latest = table.log.snapshot().getVersion();
        List<String> committed = LongStream.rangeClosed(1, latest)
                .mapToObj(version -> whole(table, version))
                .toList();
        // The killed writer may have committed once more than it could report.
        assertThat(committed).containsAll(acknowledged).hasSizeBetween(acknowledged.size(), acknowledged.size() + 1);
        List<AddFile> files = TableFixture.files(table.log.snapshot());
        assertThat(files).hasSize(2 * committed.size());
        assertThat(files).map(AddFile::getBaseRowId).doesNotHaveDuplicates();
        assertThat(LongStream.rangeClosed(0, latest)
                        .mapToObj(v -> table.info(v).getInCommitTimestamp().orElseThrow()))
                .isSorted()
                .doesNotHaveDuplicates();
        LogVerification verification = LogVerification.of(table.log);
        assertThat(verification.getProblems()).isEmpty();
        assertThat(verification.getChecksumCount()).isGreaterThan(10);
    }

    /** The line that the commit's writer would print, once the commit is seen to hold both its files. */
    private static String whole(TableFixture table, long version) {
        List<String> paths = table.actions(version).stream()
                .filter(AddFile.class::isInstance)
                .map(action -> ((AddFile) action).getPath())
                .toList();
        String stem = paths.get(0).substring(0, paths.get(0).length() - 2);
        assertThat(paths).containsExactly(stem + "-a", stem + "-b");
        return version + " " + stem;
    }

    private static List<String> killAfter(int commits, Process victim) throws IOException, InterruptedException {
        List<String> lines = new ArrayList<>();
        BufferedReader output = victim.inputReader(UTF_8);
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            lines.add(line);
            if (lines.size() == commits) {
                victim.toHandle().destroyForcibly(); // SIGKILL. Through the handle, the pipe stays open.
            }
        }
        assertThat(victim.waitFor()).isNotZero();
        assertThat(lines).hasSizeGreaterThanOrEqualTo(commits);
        return lines;
    }

    private Process start(String name) throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-Ddeltalog.root=" + System.getProperty("deltalog.root"),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Appender.class.getName(),
                        root.toString(),
                        name,
                        Integer.toString(APPENDS))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }
}
