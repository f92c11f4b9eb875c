package dev.deltalog.benchmarks;

import java.io.IOException;
import java.nio.file.Path;

/** The jobs, as one library does them with its default settings. Each opens the table afresh. */
public interface Library extends Operations {
    /** Passes on every live file. */
    void read(Path table, Digest files) throws IOException;

    /** Writes a checkpoint of the latest version. */
    void checkpoint(Path table) throws IOException;

    /** Passes on the files whose statistics allow {@code id < limit}. */
    default void filter(Path table, long limit, Digest files) throws IOException {
        throw new UnsupportedOperationException();
    }

    @Override
    default Work prepare(String operation, Run run) throws IOException {
        return switch (operation) {
            case "read", "read-by-path" -> () -> read(run.table(), run.files());
            case "filter" -> () -> filter(run.table(), run.idLimit(), run.files());
            case "checkpoint" -> {
                Path copy = run.copy();
                // The answer comes from the new checkpoint alone.
                run.check(() -> {
                    Folders.keepOnlyLatestVersion(copy);
                    read(copy, run.files());
                });
                yield () -> checkpoint(copy);
            }
            default -> throw new IllegalArgumentException("Unknown operation " + operation);
        };
    }
}
