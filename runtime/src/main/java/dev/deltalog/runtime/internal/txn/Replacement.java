package dev.deltalog.runtime.internal.txn;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.internal.paths.FileKey;
import dev.deltalog.runtime.internal.protocol.rules.Rule;
import dev.deltalog.runtime.internal.skipping.FileFilter;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Turns "replace what matches" into removes. We never open a data file, so only whole files can match. */
final class Replacement {
    private Replacement() {}

    static void apply(PendingTransaction transaction, CommitActions actions, Protocol protocol, Metadata metadata) {
        if (transaction.replaced.isEmpty()) {
            return;
        }
        List<FileFilter> filters = transaction.replaced.stream()
                .map(predicate -> FileFilter.of(predicate, protocol, metadata))
                .toList();
        for (AddFile add : actions.adds) {
            if (filters.stream().noneMatch(filter -> filter.mustMatchPartition(add.getPartitionValues()))) {
                throw new InvalidCommitException("Cannot commit: "
                        + Rule.about(
                                add,
                                "its partition " + add.getPartitionValues()
                                        + " does not by itself satisfy replaceWhere " + transaction.replaced));
            }
        }
        if (!transaction.snapshot.isNew()) {
            Set<FileKey> named = new HashSet<>();
            actions.removes.forEach(remove -> named.add(transaction.snapshot.fileKey(remove)));
            actions.adds.forEach(add -> named.add(transaction.snapshot.fileKey(add)));
            transaction.replaced.forEach(predicate -> removeMatches(transaction, actions, predicate, named));
        }
    }

    private static void removeMatches(
            PendingTransaction transaction, CommitActions actions, Expression predicate, Set<FileKey> named) {
        FileFilter filter = FileFilter.of(
                predicate,
                transaction.snapshot.state().protocol(),
                transaction.snapshot.state().metadata());
        long now = transaction.snapshot.now();
        transaction.reads.scanned(filter);
        try (Stream<AddFile> files = transaction.snapshot.files(filter, true)) {
            files.forEach(file -> {
                if (!filter.mustMatchPartition(file.getPartitionValues())) {
                    throw new InvalidCommitException("Cannot replace where " + predicate + ": '" + file.getPath()
                            + "' may hold rows on both sides of it. Use partition columns only, or rewrite that file");
                }
                transaction.reads.sawFile(file);
                if (named.add(transaction.snapshot.fileKey(file))) {
                    actions.removes.add(file.remove(now));
                }
            });
        }
    }
}
