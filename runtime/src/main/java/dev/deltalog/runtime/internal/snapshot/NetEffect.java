package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.model.Action;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.log.CommitFile;
import dev.deltalog.runtime.internal.log.LogSegment;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.log.UnusableFiles;
import java.util.List;

/** Reconciles a range of commits without the earlier log. The result is the content of a log compaction file. */
public final class NetEffect {
    private NetEffect() {}

    /**
     * Returns the newest action for each file, application and domain, and the newest protocol and metadata. Removes
     * and removed domains are kept, because they hide actions from before the range.
     */
    public static Batches<Action> of(TableContext table, List<CommitFile> commits) {
        LogSegment range = new LogSegment(commits.get(commits.size() - 1).lastVersion(), null, commits, null, -1);
        ReplayPlan plan = ReplayPlan.of(table, range, UnusableFiles.NONE);
        return Cursors.concat(List.of(
                () -> Cursors.of(
                        NonFileState.read(plan, NonFileState.Extent.WHOLE).actions()),
                () -> new FileReplay<>(table, plan, new FileSelection.Everything())));
    }
}
