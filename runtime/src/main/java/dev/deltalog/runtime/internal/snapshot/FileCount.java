package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.internal.checkpoint.AddQuery;
import dev.deltalog.runtime.internal.checksum.FileSums;
import dev.deltalog.runtime.internal.checksum.SumsByVersion;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.log.TableContext;

/** What a whole replay has counted: the live files, and what each commit changed about them. */
record FileCount(FileSums live, SumsByVersion byVersion) {
    static FileCount of(TableContext table, ReplayPlan plan) {
        FileReplay<AddFile> replay =
                new FileReplay<>(table, plan, new FileSelection.LiveFiles(new AddQuery(null, false)), true);
        Cursors.forEach(replay, add -> {});
        return replay.count();
    }
}
