package dev.deltalog.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Scratch copies of tables, for the jobs that write. */
final class Folders {
    private static final int VERSION_DIGITS = 20;

    private Folders() {}

    static void copyLog(Path table, Path copy) throws IOException {
        copy(table.resolve("_delta_log"), copy.resolve("_delta_log"));
    }

    /** Numbered files, sidecars and data files never change, so they are linked. */
    static Path copy(Path folder, Path copy) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.toList()) {
                Path target = copy.resolve(folder.relativize(file));
                if (Files.isDirectory(file)) {
                    Files.createDirectories(target);
                } else if (name(file).startsWith("_")) {
                    Files.copy(file, target);
                } else if (!name(file).startsWith(".")) {
                    Files.createLink(target, file);
                }
            }
        }
        return copy;
    }

    static long size(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile)
                    .mapToLong(file -> file.toFile().length())
                    .sum();
        }
    }

    /** Deletes the files of all earlier versions, so that only a checkpoint of the latest can give the state. */
    static void keepOnlyLatestVersion(Path table) throws IOException {
        List<Path> numbered;
        try (Stream<Path> files = Files.list(table.resolve("_delta_log"))) {
            numbered = files.filter(file -> name(file).startsWith("0")).sorted().toList();
        }
        String latest = name(numbered.get(numbered.size() - 1)).substring(0, VERSION_DIGITS);
        for (Path file : numbered) {
            if (!name(file).startsWith(latest)) {
                Files.delete(file);
            }
        }
    }

    private static String name(Path file) {
        return file.getFileName().toString();
    }

    static void delete(Path folder) throws IOException {
        if (Files.exists(folder)) {
            try (Stream<Path> paths = Files.walk(folder)) {
                for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(path);
                }
            }
        }
    }
}
