package dev.deltalog.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The shape of a log: commits, perhaps a checkpoint of them, and more commits. Counts are those of the full scale. */
enum Workload implements Table {
    COMMITS(500, 1000, Checkpointer.NONE),
    TINY_COMMITS(5000, 2, Checkpointer.NONE),
    FEW_COMMITS(200, 2, Checkpointer.NONE),
    SMALL(5, 20, Checkpointer.NONE),
    HUGE_COMMITS(2, 500_000, Checkpointer.NONE),
    MILLION_COMMITS(2, 1_000_000, Checkpointer.NONE),
    MILLION_IN_JSON(111, 10_000, Checkpointer.NONE),
    FIFTY_THOUSAND(111, 500, Checkpointer.DELTALOG),
    /** With every tenth file removed by the next commit, 111 commits of n adds leave 100 n files. */
    CHECKPOINT(111, 10_000, Checkpointer.SPARK),
    THOUSAND(111, 10, Checkpointer.SPARK),
    MILLION(111, 10_000, Checkpointer.DELTALOG),
    TEN_MILLION(1111, 10_000, Checkpointer.DELTALOG);

    static final int COMMITS_AFTER_CHECKPOINT = 10;

    private static final int SMOKE_COMMITS = 30;
    private static final int SMOKE_ADDS = 100;

    final Checkpointer checkpointer;
    private final int commits;
    private final int adds;

    enum Checkpointer {
        NONE,
        SPARK,
        DELTALOG
    }

    Workload(int commits, int adds, Checkpointer checkpointer) {
        this.commits = commits;
        this.adds = adds;
        this.checkpointer = checkpointer;
    }

    int commits(boolean smoke) {
        return smoke ? Math.min(commits, SMOKE_COMMITS) : commits;
    }

    int adds(boolean smoke) {
        return smoke ? Math.min(adds, SMOKE_ADDS) : adds;
    }

    int addsAfterCheckpoint(boolean smoke) {
        return Math.min(adds(smoke), 1000);
    }

    @Override
    public long ids(boolean smoke) {
        return LogWriter.IDS_PER_FILE * commits(smoke) * adds(smoke);
    }

    @Override
    public void make(Path table, Workloads others) throws IOException {
        boolean smoke = others.smoke();
        LogWriter log = new LogWriter();
        log.commits(table, commits(smoke), adds(smoke));
        switch (checkpointer) {
            case NONE -> {
                return;
            }
            case SPARK -> others.checkpointBySpark(table);
            case DELTALOG -> others.checkpointByDeltalog(table);
        }
        // As log clean-up would, which saves gigabytes.
        for (long version = 0; version < log.latestVersion(); version++) {
            Files.delete(LogWriter.commitFile(table, version));
        }
        log.commits(table, COMMITS_AFTER_CHECKPOINT, addsAfterCheckpoint(smoke));
    }
}
