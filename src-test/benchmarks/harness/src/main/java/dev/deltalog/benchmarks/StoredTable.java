package dev.deltalog.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;

/** The tables with many data files. They are too large to copy, so each run gets a new log in place. */
enum StoredTable implements Table {
    STORED_1000(1000),
    STORED_100000(100_000),
    STORED_1000000(1_000_000),
    /** Parquet files without a log. */
    PARQUET_10000(10_000);

    /** The version that has all the files, and a checkpoint. The next one removes them all. */
    static final int FULL_VERSION = 110;

    private static final String ORIGINAL = "_original";
    private static final int SMOKE_FILES = 200;

    private final int files;

    StoredTable(int files) {
        this.files = files;
    }

    /** The table lies one level down, so that the jobs do not meet the cache's own files. */
    @Override
    public Path root(Path folder) {
        return folder.resolve("table");
    }

    /** The files that the commits remove on the way stay on disk, for a vacuum to find. */
    @Override
    public void make(Path table, Workloads others) throws IOException {
        int count = others.smoke() ? SMOKE_FILES : files;
        if (this == PARQUET_10000) {
            others.makeByDeltalog("ParquetDirectory", table, count);
            return;
        }
        Path original = table.resolve(ORIGINAL);
        LogWriter log = LogWriter.storingFilesIn(table);
        log.commits(original, FULL_VERSION + 1, count / 100);
        others.checkpointByDeltalog(original);
        log.removeAll(original);
    }

    /** Undoes the last run. Every commit is made new, since an old version cannot be restored. */
    static void resetLog(Path table, int latestVersion) throws IOException {
        Folders.delete(table.resolve("_delta_log"));
        Folders.copyLog(table.resolve(ORIGINAL), table);
        Instant first = Instant.now().minusSeconds(2L * FULL_VERSION);
        for (int version = 0; version <= latestVersion; version++) {
            Files.setLastModifiedTime(LogWriter.commitFile(table, version), FileTime.from(first.plusSeconds(version)));
        }
        Files.deleteIfExists(LogWriter.commitFile(table, latestVersion + 1L));
    }
}
