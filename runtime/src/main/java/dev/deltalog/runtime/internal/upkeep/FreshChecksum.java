package dev.deltalog.runtime.internal.upkeep;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.SetTransaction;
import dev.deltalog.model.VersionChecksum;
import dev.deltalog.runtime.internal.checkpoint.AddQuery;
import dev.deltalog.runtime.internal.checkpoint.CheckpointContent;
import dev.deltalog.runtime.internal.checksum.ChecksumFiles;
import dev.deltalog.runtime.internal.checksum.FileCounter;
import dev.deltalog.runtime.internal.checksum.SumsByVersion;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.snapshot.TableState;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Computes a checksum from the log alone, and writes it unless the version has one. Later commits derive theirs from it, so a
 * path that was counted twice goes no further. A log that an earlier checksum shows to be damaged gets none.
 */
public final class FreshChecksum implements CheckpointContent.Tally {
    private final TableState state;
    private final @Nullable SumsByVersion sums;
    private final FileCounter counter = new FileCounter();

    FreshChecksum(TableState state, @Nullable SumsByVersion sums) {
        this.state = state;
        this.sums = sums;
    }

    public static void countAndWrite(TableState state) {
        FreshChecksum checksum = new FreshChecksum(state.fromLogAlone(), null);
        Cursors.forEach(state.adds(AddQuery.ALL), checksum.counter::count);
        state.checkAgainstChecksum();
        checksum.write();
    }

    @Override
    public synchronized void count(List<? extends FileAction> actions) {
        for (FileAction action : actions) {
            if (action instanceof AddFile add) {
                counter.count(add);
            }
        }
    }

    @Override
    public synchronized void check() {
        state.checkAgainstChecksum(counter.sums(), sums);
    }

    /**
     * Writes the checksum, once every live file is counted. It writes none if the version's commit file is gone, or lacks a
     * required in-commit timestamp.
     */
    synchronized void write() {
        TableContext table = state.table();
        Optional<CommitInfo> info = state.commitInfo();
        boolean needsTimestamp = Feature.IN_COMMIT_TIMESTAMP.isActive(state.protocol(), state.metadata());
        if (state.segment().commit() == null
                || (needsTimestamp
                        && info.flatMap(CommitInfo::getInCommitTimestamp).isEmpty())) {
            return;
        }
        VersionChecksum checksum = counter.toChecksum(info)
                .setTransactions(state.live(SetTransaction.class))
                .domainMetadata(state.live(DomainMetadata.class))
                .protocol(state.protocol())
                .metadata(state.metadata())
                .build();
        ChecksumFiles.write(
                table, state.version(), needsTimestamp ? checksum : checksum.withInCommitTimestamp(Optional.empty()));
    }
}
