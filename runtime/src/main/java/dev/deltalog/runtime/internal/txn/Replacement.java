package dev.deltalog.runtime.internal.txn;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.internal.protocol.FileActionList;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.rules.Rule;
import dev.deltalog.runtime.internal.skipping.FileFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Turns "replace what matches" into removes. We never open a data file, so only whole files can match. */
final class Replacement {
    private final PendingTransaction transaction;
    private final ReadSnapshot snapshot;
    private final NamedFiles givenAdds;
    private final NamedFiles givenRemoves;
    private final FileActionList<RemoveFile> removes;
    private final List<FileFilter> done = new ArrayList<>();

    private Replacement(PendingTransaction transaction, CommitActions actions, FileActionList<RemoveFile> removes) {
        this.transaction = transaction;
        this.snapshot = transaction.snapshot();
        this.givenAdds = new NamedFiles(snapshot, actions.adds);
        this.givenRemoves = new NamedFiles(snapshot, actions.removes);
        this.removes = removes;
    }

    /** The removes that the commit still lacks. They come from live files, so they need no look-up and no completion. */
    static FileActionList<RemoveFile> removes(
            PendingTransaction transaction, CommitActions actions, TableDefinition table) {
        FileActionList<RemoveFile> removes = new FileActionList<>(RemoveFile.class, actions.spill);
        if (!transaction.replaced().isEmpty()) {
            checkAdds(transaction.replaced(), actions, table);
            if (!transaction.snapshot().isNew()) {
                transaction.replaced().forEach(new Replacement(transaction, actions, removes)::removeMatches);
            }
        }
        return removes;
    }

    private static void checkAdds(List<Expression> predicates, CommitActions actions, TableDefinition table) {
        List<FileFilter> filters = predicates.stream()
                .map(predicate -> FileFilter.of(predicate, table.protocol(), table.metadata()))
                .toList();
        for (AddFile add : actions.adds) {
            if (!anyMustMatch(filters, add)) {
                throw new InvalidCommitException("Cannot commit: "
                        + Rule.about(
                                add,
                                "its partition " + add.getPartitionValues()
                                        + " does not by itself satisfy replaceWhere " + predicates));
            }
        }
    }

    private void removeMatches(Expression predicate) {
        FileFilter filter = FileFilter.of(
                predicate, snapshot.state().protocol(), snapshot.state().metadata());
        long now = snapshot.now();
        transaction.reads().scanned(filter);
        try (Stream<AddFile> files = snapshot.files(filter, true)) {
            files.forEach(file -> {
                if (!filter.mustMatchPartition(file.getPartitionValues())) {
                    throw new InvalidCommitException("Cannot replace where " + predicate + ": '" + file.getPath()
                            + "' may hold rows on both sides of it. Use partition columns only, or rewrite that file");
                }
                transaction.reads().sawPath(file);
                if (givenAdds.hasPath(file) || givenRemoves.hasPath(file)) {
                    transaction.reads().known().put(file.getPath(), List.of(file));
                }
                if (!givenAdds.hasFile(file) && !givenRemoves.hasFile(file) && !anyMustMatch(done, file)) {
                    removes.add(file.remove(now));
                }
            });
        }
        done.add(filter);
    }

    private static boolean anyMustMatch(List<FileFilter> filters, AddFile file) {
        return filters.stream().anyMatch(filter -> filter.mustMatchPartition(file.getPartitionValues()));
    }
}
