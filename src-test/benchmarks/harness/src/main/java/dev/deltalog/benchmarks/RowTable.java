package dev.deltalog.benchmarks;

import java.io.IOException;
import java.nio.file.Path;

/** The tables whose data files hold rows. Ids rise with time, as in a stream of orders. */
enum RowTable implements Table {
    /** A month of a stream that writes a file every three minutes. */
    INGESTED(15_000, 140, 30, false),
    INGESTED_FLAT(15_000, 140, 0, false),
    LARGE_FILES(4, 1_000_000, 0, false),
    VECTORS(16, 125_000, 0, true);

    private static final int SMOKE_FILES = 8;
    private static final int SMOKE_ROWS = 100;
    private static final int SMOKE_PARTITIONS = 2;

    private final int files;
    private final int rowsPerFile;
    private final int partitions;
    private final boolean vectors;

    RowTable(int files, int rowsPerFile, int partitions, boolean vectors) {
        this.files = files;
        this.rowsPerFile = rowsPerFile;
        this.partitions = partitions;
        this.vectors = vectors;
    }

    @Override
    public long ids(boolean smoke) {
        return smoke ? SMOKE_FILES * SMOKE_ROWS : (long) files * rowsPerFile;
    }

    @Override
    public void make(Path table, Workloads others) throws IOException {
        boolean smoke = others.smoke();
        others.makeByDeltalog(
                "Orders",
                table,
                smoke ? SMOKE_FILES : files,
                smoke ? SMOKE_ROWS : rowsPerFile,
                smoke ? Math.min(partitions, SMOKE_PARTITIONS) : partitions,
                vectors);
    }
}
