package dev.deltalog.runtime.internal.txn;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.internal.paths.FileKey;
import dev.deltalog.runtime.internal.skipping.FileFilter;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Turns "replace what matches" into removes. We never open a data file, so only whole files can match. */
final class Replacement {
    private Replacement() {}

    static void apply(PendingTransaction draft, CommitActions actions, Protocol protocol, Metadata metadata) {
        if (draft.replaced.isEmpty()) {
            return;
        }
        List<FileFilter> filters = draft.replaced.stream()
                .map(predicate -> FileFilter.of(predicate, protocol, metadata))
                .toList();
        for (AddFile add : actions.adds) {
            if (filters.stream().noneMatch(filter -> filter.mustMatchPartition(add.getPartitionValues()))) {
                throw FileRules.invalid(
                        add,
                        "its partition " + add.getPartitionValues() + " does not by itself satisfy replaceWhere "
                                + draft.replaced);
            }
        }
        if (!draft.base.isNew()) {
            Set<FileKey> named = new HashSet<>();
            actions.removes.forEach(remove -> named.add(draft.base.fileKey(remove)));
            actions.adds.forEach(add -> named.add(draft.base.fileKey(add)));
            draft.replaced.forEach(predicate -> removeMatches(draft, actions, predicate, named));
        }
    }

    private static void removeMatches(
            PendingTransaction draft, CommitActions actions, Expression predicate, Set<FileKey> named) {
        FileFilter filter = FileFilter.of(
                predicate, draft.base.state().protocol(), draft.base.state().metadata());
        long now = draft.base.now();
        draft.reads.scanned(filter);
        try (Stream<AddFile> files = draft.base.files(filter, true)) {
            files.forEach(file -> {
                if (!filter.mustMatchPartition(file.getPartitionValues())) {
                    throw new InvalidCommitException("Cannot replace where " + predicate + ": '" + file.getPath()
                            + "' may hold rows on both sides of it. Use partition columns only, or rewrite that file");
                }
                draft.reads.sawFile(file);
                if (named.add(draft.base.fileKey(file))) {
                    actions.removes.add(file.remove(now));
                }
            });
        }
    }
}
