package dev.deltalog.fuzz;

import static dev.deltalog.fuzz.Fuzzing.attempt;
import static dev.deltalog.fuzz.Fuzzing.checkEqual;

import dev.deltalog.runtime.FileLocations;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.files.LogFile;
import org.apache.hadoop.fs.Path;

/** Reads the input as a log file's name, which never fails, and as a logged path. No file system is touched. */
public final class FileNamesFuzzer {
    private static final Path ROOT = new Path("file:/table");
    private static final Path LOG = FileNames.logDirPath(ROOT);

    private FileNamesFuzzer() {}

    public static void fuzzerTestOneInput(byte[] input) {
        String text = Fuzzing.text(input);
        LogFile file = FileNames.parseName(text);
        checkEqual(file, FileNames.parseName(file.name()));
        attempt(() -> FileLocations.resolve(LOG, text)).ifPresent(FileNamesFuzzer::check);
    }

    private static void check(Path location) {
        checkEqual(
                FileNames.isDeltaFile(location),
                FileNames.matchDeltaFile(location).isPresent());
        checkEqual(FileNames.isCheckpointFile(location) && FileNames.isDeltaFile(location), false);
        Path back = FileLocations.resolve(ROOT, FileLocations.toLogPath(ROOT, location));
        // Hadoop leaves a slash after a final dot segment, and drops it the next time round.
        String path = location.toUri().getPath();
        checkEqual(
                path.length() > 1 && path.endsWith("/") ? path.substring(0, path.length() - 1) : path,
                back.toUri().getPath());
    }
}
