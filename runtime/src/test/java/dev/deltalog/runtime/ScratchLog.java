package dev.deltalog.runtime;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** A copy of the sample table, versions 0 to 4, for a test to extend or damage. */
public record ScratchLog(Path root) {
    public static final Path SAMPLE = Path.of(System.getProperty("deltalog.root"), "docs", "examples", "orders");

    private static final Configuration CONFIGURATION = new Configuration(false);

    public static ScratchLog in(Path folder) throws IOException {
        ScratchLog copy = new ScratchLog(folder.resolve("orders"));
        Files.createDirectories(copy.file(""));
        try (Stream<Path> files = Files.list(SAMPLE.resolve("_delta_log"))) {
            for (Path file : files.toList()) {
                Files.copy(file, copy.file(file.getFileName().toString()));
            }
        }
        return copy;
    }

    public static String name(long version, String suffix) {
        return String.format(Locale.ROOT, "%020d.%s", version, suffix);
    }

    /** An add of the sample's layout, with more members if any are given. Single quotes stand for double ones. */
    public static String add(String path, String moreMembers) {
        return "{'add':{'path':'" + path + "','partitionValues':{'day':'2025-03-04'},'size':2048,'modificationTime':1,"
                + "'dataChange':true" + (moreMembers.isEmpty() ? "" : "," + moreMembers) + "}}";
    }

    public DeltaLog log() {
        return DeltaLog.forTable(CONFIGURATION, root.toString());
    }

    public Path file(String name) {
        return root.resolve("_delta_log").resolve(name);
    }

    /** Writes a commit as a foreign writer would, on 2025-03-06. Single quotes stand for double ones. */
    public void commit(long version, String... lines) {
        String info = "{'commitInfo':{'inCommitTimestamp':" + (1_741_219_200_000L + version) + "}}\n";
        write(name(version, "json"), info + String.join("\n", lines));
    }

    /** Single quotes stand for double ones. */
    public void write(String name, String content) {
        try {
            Files.writeString(file(name), content.replace('\'', '"'));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void edit(String name, UnaryOperator<String> change) throws IOException {
        String before = Files.readString(file(name));
        String after = change.apply(before);
        if (after.equals(before)) {
            throw new AssertionError("the edit did not change " + before);
        }
        Files.writeString(file(name), after);
    }

    public void deleteCommits(long... versions) throws IOException {
        for (long version : versions) {
            Files.delete(file(name(version, "json")));
        }
    }

    public List<String> fileNames() throws IOException {
        try (Stream<Path> files = Files.list(file(""))) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    @Override
    public String toString() {
        return root.toString();
    }
}
