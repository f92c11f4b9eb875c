package dev.deltalog.suites.support;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.Snapshot;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** Small conveniences for tests on real files. */
public final class Logs {
    // Shared, as each new one parses Hadoop's XML defaults.
    public static final Configuration CONFIGURATION = new Configuration();

    private Logs() {}

    public static DeltaLog open(Path root) {
        return open(root, DeltaLogOptions.defaults());
    }

    public static DeltaLog open(Path root, DeltaLogOptions options) {
        return DeltaLog.forTable(CONFIGURATION, root.toString(), options);
    }

    /** The logged paths of the live files, sorted. */
    public static List<String> paths(Snapshot snapshot) {
        try (Stream<AddFile> files = snapshot.files()) {
            return files.map(AddFile::getPath).sorted().toList();
        }
    }

    /** The plain files below a directory, sorted. */
    public static List<Path> filesBelow(Path directory) {
        try (Stream<Path> all = Files.walk(directory)) {
            return all.filter(Files::isRegularFile).sorted().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Path copy(Path from, Path to) {
        try {
            for (Path file : filesBelow(from)) {
                Path target = to.resolve(from.relativize(file));
                Files.createDirectories(target.getParent());
                Files.write(target, Files.readAllBytes(file));
            }
            return to;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static void delete(Path directory) throws IOException {
        try (Stream<Path> all = Files.walk(directory)) {
            for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}
