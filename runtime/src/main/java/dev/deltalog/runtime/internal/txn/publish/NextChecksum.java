package dev.deltalog.runtime.internal.txn.publish;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.SetTransaction;
import dev.deltalog.model.VersionChecksum;
import dev.deltalog.runtime.internal.checksum.ChecksumFiles;
import dev.deltalog.runtime.internal.checksum.FileCounter;
import dev.deltalog.runtime.internal.paths.FileKey;
import dev.deltalog.runtime.internal.protocol.rules.ProposedCommit;
import dev.deltalog.runtime.internal.snapshot.NonFileState;
import dev.deltalog.runtime.internal.txn.KnownFiles;
import dev.deltalog.runtime.internal.txn.PendingTransaction;
import dev.deltalog.runtime.internal.txn.ReadSnapshot;
import dev.deltalog.runtime.internal.upkeep.FreshChecksum;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Writes the checksum of a commit that has landed. A commit does not say whether an add is new or a remove hits anything,
 * and Delta Spark stops writing checkpoints after a wrong count. So where the count is not certain, there is no checksum.
 */
record NextChecksum(PendingTransaction transaction, CommitAttempt won) {
    void write() {
        ReadSnapshot snapshot = transaction.snapshot();
        boolean followsSnapshot = won.version() - 1 == snapshot.version();
        Optional<VersionChecksum> previous = snapshot.checksumAt(won.version() - 1);
        Optional<List<AddFile>> listed =
                snapshot.isNew() ? Optional.of(List.of()) : previous.flatMap(FileCounter::listedFiles);
        if (listed.isPresent()) {
            write(count(listed.get()), followsSnapshot);
        } else if (previous.or(() -> snapshot.state().checksum().content())
                .filter(FileCounter::isSmall)
                .isPresent()) {
            FreshChecksum.countAndWrite(snapshot.stateAt(won.version()).withoutIdentityCheck());
        } else {
            previous.flatMap(this::adjust).ifPresent(counter -> write(counter, followsSnapshot));
        }
    }

    private void write(FileCounter counter, boolean followsSnapshot) {
        ReadSnapshot snapshot = transaction.snapshot();
        // Both lists are optional. They are left out rather than copied from another checksum, which may have them
        // wrong.
        Optional<NonFileState> state = (snapshot.isNew()
                        ? Optional.of(new NonFileState())
                        : snapshot.state().nonFileStateIfRead())
                .filter(unused -> followsSnapshot)
                .map(before -> before.after(won.actions().withoutFiles()));
        VersionChecksum checksum = counter.toChecksum(Optional.of(won.actions().info))
                .setTransactions(state.map(after -> after.live(SetTransaction.class)))
                .domainMetadata(state.map(after -> after.live(DomainMetadata.class)))
                .protocol(won.protocol())
                .metadata(won.metadata())
                .build();
        ChecksumFiles.write(snapshot.table(), won.version(), checksum);
    }

    /** Counts the files that the commit leaves of those that were live before it, and then its own. */
    private FileCounter count(List<AddFile> before) {
        ReadSnapshot snapshot = transaction.snapshot();
        Map<FileKey, AddFile> left = new LinkedHashMap<>();
        before.forEach(file -> left.put(snapshot.fileKey(file), file));
        if (!left.isEmpty()) {
            addsAndRemoves().forEach(action -> left.remove(snapshot.fileKey(action)));
        }
        FileCounter counter = new FileCounter();
        left.values().forEach(counter::count);
        won.actions().adds.forEach(counter::count);
        return counter;
    }

    /** Empty unless it is known, for each path of the commit, whether a live file had it. */
    private Optional<FileCounter> adjust(VersionChecksum previous) {
        KnownFiles known = transaction.reads().known();
        if (known.isStale()
                || !(transaction.isVouchedFor()
                        || won.actions().adds.stream().allMatch(add -> known.behind(add) != null))) {
            return Optional.empty();
        }
        Stream<AddFile> replaced = addsAndRemoves()
                .flatMap(action -> Stream.ofNullable(known.behind(action))
                        .flatMap(List::stream)
                        .filter(live ->
                                ProposedCommit.haveSameVector(live.getDeletionVector(), FileKey.vectorOf(action))));
        return FileCounter.adjusting(previous, replaced, won.actions().adds.stream());
    }

    private Stream<FileAction> addsAndRemoves() {
        return Stream.concat(won.actions().adds.stream(), won.actions().removes.stream());
    }
}
