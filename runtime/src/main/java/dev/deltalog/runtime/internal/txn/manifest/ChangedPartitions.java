package dev.deltalog.runtime.internal.txn.manifest;

import dev.deltalog.model.SingleAction;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.log.CommitWalk;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.LoggedCommit;
import dev.deltalog.runtime.internal.snapshot.TableState;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The partitions whose files a run of commits changed, by the directories of their manifests. */
final class ChangedPartitions {
    /** Beyond this, comparing all manifests is quicker than reading the commits one by one. */
    private static final int MAX_COMMITS = 100;

    private final ManifestFormat format;
    private final Set<String> directories = new HashSet<>();
    private long difference;
    private boolean hasRemoves;
    private boolean hasMetadata;

    private ChangedPartitions(TableState newest) {
        this.format = new ManifestFormat(newest);
    }

    /** Empty if any partition may have changed. New metadata may have turned the manifests on, or have other partition columns. */
    static Optional<ChangedPartitions> after(long version, TableState newest) {
        if (version == ManifestMarkers.NONE || newest.version() - version > MAX_COMMITS) {
            return Optional.empty();
        }
        ChangedPartitions changed = new ChangedPartitions(newest);
        LogListing listing = LogListing.between(newest.table(), version, newest.version());
        if (listing.firstMissingCommit(version + 1, newest.version()).isPresent()) {
            return Optional.empty();
        }
        try (Stream<SingleAction> lines =
                Cursors.stream(CommitWalk.between(newest.table(), listing, version + 1, newest.version())
                        .read(LoggedCommit::read))) {
            lines.takeWhile(line -> !changed.hasMetadata).forEach(changed::note);
        }
        return changed.hasMetadata ? Optional.empty() : Optional.of(changed);
    }

    Set<String> directories() {
        return directories;
    }

    /** A remove may name no partition, or a wrong one. Then the manifests of {@link #directories} lose fewer lines than they must. */
    boolean explain(ManifestComparison comparison) {
        return !hasRemoves || comparison.difference() == difference;
    }

    private void note(SingleAction line) {
        hasMetadata |= line.getMetaData().isPresent();
        line.getAdd().ifPresent(add -> {
            directories.add(format.directory(add.getPartitionValues()));
            difference += ManifestFormat.hash(format.line(add));
        });
        line.getRemove().ifPresent(remove -> {
            directories.add(format.directory(Objects.requireNonNullElse(remove.getPartitionValues(), StringMap.of())));
            difference -= ManifestFormat.hash(format.line(remove));
            hasRemoves = true;
        });
    }
}
