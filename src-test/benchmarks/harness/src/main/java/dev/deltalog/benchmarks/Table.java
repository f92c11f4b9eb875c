package dev.deltalog.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;

/** A table that jobs run on. It is made on first use, and kept. */
interface Table {
    String name();

    void make(Path table, Workloads others) throws IOException;

    /** The ids in the table are below this. Zero if no job filters by them. */
    default long ids(boolean smoke) {
        return 0;
    }

    default Path root(Path folder) {
        return folder;
    }

    default String folder() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
