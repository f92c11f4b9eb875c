package dev.deltalog.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run of an operation: its input, its scratch folders and its answer. */
public final class Run implements AutoCloseable {
    /** What a slow store adds to each call. */
    public static final long DELAY_MILLIS = 20;

    private final Path table;
    private final long idLimit;
    private final boolean thorough;
    private final Digest files;
    private final List<Path> scratch = new ArrayList<>();
    private final List<Path> leftovers = new ArrayList<>();
    private final List<Operations.Work> checks = new ArrayList<>();
    private @Nullable String answer;
    long storageCalls;

    Run(Path table, long idLimit, boolean thorough) {
        this.table = table;
        this.idLimit = idLimit;
        this.thorough = thorough;
        this.files = new Digest(thorough);
    }

    /** The cached table, which other runs need as it is. */
    public Path table() {
        return table;
    }

    /** A hundredth of the table has an id below this. */
    public long idLimit() {
        return idLimit;
    }

    /** Takes the files that are the answer. */
    public Digest files() {
        return files;
    }

    /** Gives an answer that is not a set of files. It must have no space. */
    public void answer(Object value) {
        answer = value.toString();
    }

    public void storageCalls(long calls) {
        storageCalls = calls;
    }

    /** A copy of the table to write to, which lasts for this run. */
    public Path copy() throws IOException {
        return Folders.copy(table, emptyFolder());
    }

    /** A folder that lasts for this run. */
    public Path emptyFolder() throws IOException {
        Path folder = Files.createTempDirectory(table.getParent(), "scratch-");
        scratch.add(folder);
        return folder;
    }

    /** Deletes a version from the cached table when the run ends. */
    public void undoCommit(long version) {
        Path commit = LogWriter.commitFile(table, version);
        leftovers.add(commit);
        leftovers.add(commit.resolveSibling(commit.getFileName().toString().replace(".json", ".crc")));
    }

    /** Adds a check after the timed work, in the thorough run only. */
    public void check(Operations.Work check) {
        if (thorough) {
            checks.add(check);
        }
    }

    /** Runs the checks, and gives the answer. */
    String finish() throws IOException {
        for (Operations.Work check : checks) {
            check.run();
        }
        return answer == null ? files.toString() : answer;
    }

    long scratchBytes() throws IOException {
        long bytes = 0;
        for (Path folder : scratch) {
            bytes += Folders.size(folder);
        }
        return bytes;
    }

    @Override
    public void close() throws IOException {
        for (Path folder : scratch) {
            Folders.delete(folder);
        }
        for (Path file : leftovers) {
            Files.deleteIfExists(file);
        }
    }
}
