package dev.deltalog.runtime.internal.txn;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.FileActionList;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.hooks.FeatureHooks.DraftCommit;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A commit in preparation, as the features' hooks see it. */
record HookedCommit(PendingTransaction transaction, CommitActions actions, CommitUnderReview review)
        implements DraftCommit {
    @Override
    public TableDefinition after() {
        return review.after();
    }

    @Override
    public boolean activates(Feature feature) {
        return review.change().filter(diff -> diff.activates(feature)).isPresent();
    }

    @Override
    public boolean takesOver() {
        return transaction.origin().isPresent();
    }

    @Override
    public FileActionList<AddFile> adds() {
        return actions.adds;
    }

    @Override
    public FileActionList<RemoveFile> removes() {
        return actions.removes;
    }

    @Override
    public boolean isLive(AddFile add) {
        return transaction.reads().known().isLive(add);
    }

    @Override
    public String pathKey(FileAction file) {
        return transaction.snapshot().pathKey(file.getPath());
    }

    @Override
    public Stream<RemoveFile> tombstones() {
        return transaction.snapshot().tombstones();
    }

    @Override
    public void addAgain(Predicate<AddFile> which) {
        review.dependOnEveryFile();
        ReadSnapshot snapshot = transaction.snapshot();
        NamedFiles added = new NamedFiles(snapshot, actions.adds);
        NamedFiles removed = new NamedFiles(snapshot, actions.removes);
        try (Stream<AddFile> files = snapshot.files(null, true)) {
            files.filter(file -> which.test(file) && !added.hasPath(file) && !removed.hasPath(file))
                    .forEach(file -> {
                        transaction.reads().known().put(file.getPath(), List.of(file));
                        actions.adds.add(file);
                    });
        }
    }
}
