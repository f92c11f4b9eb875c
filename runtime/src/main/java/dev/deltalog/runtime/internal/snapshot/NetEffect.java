package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.model.Action;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.log.CommitFile;
import dev.deltalog.runtime.internal.log.LogSegment;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.log.UnusableFiles;
import java.util.List;

/** Reconciles a range of commits by itself, as a log compaction stores it. */
public final class NetEffect {
    private NetEffect() {}

    /** The newest action of each identity. Removes and removed domains stay, because they hide actions before the range. */
    public static Batches<Action> of(TableContext table, List<CommitFile> commits) {
        LogSegment range = new LogSegment(commits.get(commits.size() - 1).lastVersion(), null, commits, null, -1);
        ReplayPlan plan = ReplayPlan.of(table, range, UnusableFiles.NONE);
        return Cursors.concat(List.of(
                () -> Cursors.of(
                        NonFileState.read(plan, NonFileState.Extent.WHOLE).actions()),
                () -> new FileReplay<>(table, plan, new FileSelection.Everything())));
    }
}
