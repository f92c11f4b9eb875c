package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.model.Action;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.log.CommitFile;
import dev.deltalog.runtime.internal.log.LogSegment;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.log.UnusableFiles;
import java.util.List;
import java.util.Set;

/** Reconciles a range of commits without the earlier log. The result is the content of a log compaction file. */
public final class NetEffect {
    private final TableContext table;
    private final ReplayPlan plan;

    public NetEffect(TableContext table, List<CommitFile> commits) {
        LogSegment range =
                new LogSegment(commits.get(commits.size() - 1).lastVersion(), null, commits, null, List.of());
        this.table = table;
        this.plan = ReplayPlan.of(table, range, UnusableFiles.NONE);
    }

    /**
     * The newest action for each file, and for each key of the other state. Removals are kept, because they hide actions
     * from before the range.
     */
    public Batches<Action> actions() {
        return Cursors.concat(List.of(
                () -> Cursors.of(
                        NonFileState.read(plan, NonFileState.Extent.WHOLE).actions()),
                () -> new FileReplay<>(table, plan, new FileSelection.Everything())));
    }

    /** The names of the unknown actions that {@link #actions} left out, once those have been read. */
    public Set<String> unknownActions() {
        return plan.commits().unknownActions();
    }
}
