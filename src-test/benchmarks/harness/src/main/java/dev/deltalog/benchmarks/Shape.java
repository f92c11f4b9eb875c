package dev.deltalog.benchmarks;

import java.io.IOException;
import java.nio.file.Path;

/** Tables unlike the one that the headline jobs use. Spark writes their checkpoints. */
enum Shape implements Table {
    WIDE_TEXT("Checkpoint of 60,000 files with 5 KB of statistics, not all ASCII", Dialect.WIDE_TEXT, 111, 600, true),
    WIDE_TEXT_JSON("Those files in 111 commits", Dialect.WIDE_TEXT, 111, 600, false),
    MAPPED("Checkpoint of 200,000 files, mapped columns", Dialect.MAPPED, 111, 2000, true),
    WITH_VECTORS("Checkpoint of 200,000 files, deletion vectors", Dialect.VECTORS, 111, 2000, true),
    UNPARTITIONED("Checkpoint of 200,000 files, no partitions", Dialect.UNPARTITIONED, 111, 2000, true),
    ZSTD("Checkpoint of 200,000 files, zstd", Dialect.ZSTD, 111, 2000, true),
    V2("Checkpoint of 200,000 files, V2", Dialect.V2, 111, 2000, true),
    DELTA_RS("500 commits of 400 adds, as delta-rs spells them", Dialect.DELTA_RS, 500, 400, false),
    INFO_LAST("20 commits of 10,000 adds, `commitInfo` last", Dialect.INFO_LAST, 20, 10_000, false),
    LONG_LOG("100,000 commits of one add, checkpointed", Dialect.PLAIN, 100_000, 1, true),
    SHORT_LOG("1,000 commits of one add, checkpointed", Dialect.PLAIN, 1000, 1, true);

    private static final int SMOKE_SIZE = 12;

    final String title;
    private final Dialect dialect;
    private final int commits;
    private final int adds;
    private final boolean isCheckpointed;

    Shape(String title, Dialect dialect, int commits, int adds, boolean isCheckpointed) {
        this.title = title;
        this.dialect = dialect;
        this.commits = commits;
        this.adds = adds;
        this.isCheckpointed = isCheckpointed;
    }

    /** Standalone knows no reader features, and its Parquet library has no zstd here. */
    boolean suitsStandalone() {
        return dialect.protocol().equals(LogWriter.PROTOCOL) && dialect != Dialect.ZSTD;
    }

    @Override
    public long ids(boolean smoke) {
        return LogWriter.IDS_PER_FILE * scaled(commits, smoke) * scaled(adds, smoke);
    }

    private static int scaled(int count, boolean smoke) {
        return smoke ? Math.min(count, SMOKE_SIZE) : count;
    }

    @Override
    public void make(Path table, Workloads others) throws IOException {
        boolean smoke = others.smoke();
        LogWriter log = new LogWriter(dialect);
        log.commits(table, scaled(commits, smoke), scaled(adds, smoke));
        if (!isCheckpointed) {
            return;
        }
        // Spark takes long to start, and to replay a long log.
        if (smoke || adds == 1) {
            others.checkpointByDeltalog(table);
        } else {
            others.checkpointBySpark(table);
            Folders.keepOnlyLatestVersion(table);
        }
        log.commits(table, Workload.COMMITS_AFTER_CHECKPOINT, Math.min(adds, SMOKE_SIZE));
    }
}
