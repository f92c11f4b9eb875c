package dev.deltalog.duckdb;

import dev.deltalog.model.DeltaLogException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileUtil;

/** A private folder in {@code java.io.tmpdir}. Its name holds the process id, so that the next run can delete what a killed one left. */
record Scratch(Path folder) implements AutoCloseable {
    private static final String PREFIX = "deltalog-duckdb-";
    private static final Pattern NAME = Pattern.compile(PREFIX + "(\\d{1,18})-\\d+");

    static Scratch create() {
        try {
            Path folder =
                    Files.createTempDirectory(PREFIX + ProcessHandle.current().pid() + "-");
            try (DirectoryStream<Path> others = Files.newDirectoryStream(folder.resolveSibling("."), PREFIX + "*")) {
                for (Path other : others) {
                    Matcher name = NAME.matcher(other.getFileName().toString());
                    if (name.matches()
                            && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()) {
                        new Scratch(other).close();
                    }
                }
            }
            return new Scratch(folder);
        } catch (IOException e) {
            throw new DeltaLogException("Cannot make a folder in java.io.tmpdir: " + e, e);
        }
    }

    @Override
    public void close() {
        FileUtil.fullyDelete(folder.toFile());
    }
}
