package dev.deltalog.suites.support;

import dev.deltalog.runtime.CommitBacklogException;
import dev.deltalog.runtime.CommitCatalog;
import dev.deltalog.runtime.CommitProposal;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.MaintenanceKind;
import dev.deltalog.runtime.RatifiedCommits;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.Transaction;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** A catalog of one table that takes whole proposals, and holds at most three that are not published. */
public final class MemoryCatalog implements CommitCatalog {
    public final List<CommitProposal> accepted = new ArrayList<>();
    public final Set<MaintenanceKind> allowed = EnumSet.noneOf(MaintenanceKind.class);
    private final TreeMap<Long, FileStatus> staged = new TreeMap<>();
    private final TreeMap<Long, String> inline = new TreeMap<>();
    public boolean keepsInline;
    private int downAfter = Integer.MAX_VALUE;

    @Override
    public RatifiedCommits ratifiedCommits(Path tableRoot) throws IOException {
        if (accepted.size() >= downAfter) {
            throw new IOException("the catalog is down");
        }
        return accepted.isEmpty()
                ? RatifiedCommits.none()
                : RatifiedCommits.of(accepted.size() - 1, staged.values()).withInlineCommits(inline);
    }

    @Override
    public void register(Path tableRoot, CommitProposal firstCommit) {
        accepted.add(firstCommit);
    }

    @Override
    public boolean ratify(Path tableRoot, CommitProposal commit) {
        if (commit.getVersion() != accepted.size()) {
            return false;
        }
        if (unpublished() == 3) {
            throw new CommitBacklogException("three commits of " + tableRoot + " are not published");
        }
        if (keepsInline) {
            inline.put(commit.getVersion(), commit.getContent());
        } else {
            staged.put(commit.getVersion(), commit.stage());
        }
        return accepted.add(commit);
    }

    @Override
    public void onPublished(Path tableRoot, long version) {
        staged.headMap(version, true).clear();
        inline.headMap(version, true).clear();
    }

    @Override
    public boolean allows(Path tableRoot, MaintenanceKind kind) {
        return allowed.contains(kind);
    }

    /** Appends a file as a writer that dies once its commit is ratified. */
    public void commitWithoutPublishing(java.nio.file.Path root, String path) {
        Transaction transaction = Logs.open(root, DeltaLogOptions.defaults().withCatalog(this))
                .snapshot()
                .newTransaction();
        downAfter = accepted.size() + 1;
        transaction.add(TableFixture.file(path, 1)).commit("WRITE");
        downAfter = Integer.MAX_VALUE;
    }

    public int unpublished() {
        return staged.size() + inline.size();
    }
}
