package dev.deltalog.runtime.internal.txn;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.RowIndexes;
import dev.deltalog.runtime.internal.dv.VectorFile;
import dev.deltalog.runtime.internal.dv.VectorStore;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The rows that a transaction deletes. They become actions and vector files only when it commits. */
public final class RowDeletions {
    /** A vector file stays in storage for as long as any of its vectors is needed, so it should not be huge. */
    private static final int BYTES_PER_VECTOR_FILE = 16 << 20;

    /** @param rows all that are deleted afterwards, those of the file's vector included */
    private record Deletion(AddFile file, RowIndexes rows) {
        long newlyDeleted() {
            return file.numLogicalRecords().orElseThrow() - remaining();
        }

        long remaining() {
            return file.numPhysicalRecords().orElseThrow() - rows.cardinality();
        }

        boolean hadVector() {
            return file.getDeletionVector().isPresent();
        }
    }

    private final ReadSnapshot snapshot;
    private final VectorStore store;
    private final Map<String, Deletion> byPath = new LinkedHashMap<>();
    private final Deque<VectorFile> vectorFiles = new ArrayDeque<>();

    RowDeletions(ReadSnapshot snapshot) {
        this.snapshot = snapshot;
        this.store = new VectorStore(snapshot.table().root(), snapshot.table()::storageOf);
    }

    public void delete(AddFile file, RowIndexes rows) {
        long count = file.numPhysicalRecords()
                .orElseThrow(
                        () -> refusal(
                                file,
                                "a deletion vector needs numRecords in the file's statistics, which a scan withoutStats() leaves out"));
        if (rows.last() >= count) {
            throw refusal(file, "it has " + count + " rows, so there is no row index " + rows.last());
        }
        String path = snapshot.pathKey(file.getPath());
        Deletion earlier = byPath.get(path);
        if (earlier != null && !snapshot.fileKey(earlier.file()).equals(snapshot.fileKey(file))) {
            throw refusal(
                    file,
                    "an earlier call gave it with another deletion vector. Take it from the transaction's snapshot");
        }
        Optional<RowIndexes> before = earlier != null
                ? Optional.of(earlier.rows())
                : file.getDeletionVector().map(store::read);
        Deletion deletion = new Deletion(file, before.map(rows::union).orElse(rows));
        if (deletion.newlyDeleted() > 0) {
            byPath.put(path, deletion);
        }
    }

    boolean isEmpty() {
        return byPath.isEmpty();
    }

    /** A file that keeps no row is removed, and gets no vector. */
    void addTo(CommitActions actions) {
        for (Deletion deletion : byPath.values()) {
            actions.removes.add(deletion.file().remove(snapshot.now()));
            if (deletion.remaining() > 0) {
                actions.adds.add(
                        deletion.file().removeRows(place(deletion.rows()), true).getAdd());
            }
        }
        if (!isEmpty()) {
            actions.info = CommitInfos.withDefaultMetrics(actions.info, metrics());
        }
    }

    /** Adding a file that has left the table would bring its other rows back. */
    void check(KnownFiles known) {
        for (Deletion deletion : byPath.values()) {
            if (!known.isLive(deletion.file())) {
                throw refusal(deletion.file(), "version " + snapshot.version() + " has no such file");
            }
        }
    }

    public void writeVectors() {
        vectorFiles.forEach(store::write);
        vectorFiles.clear();
    }

    private DeletionVectorDescriptor place(RowIndexes rows) {
        if (vectorFiles.isEmpty() || vectorFiles.getLast().size() >= BYTES_PER_VECTOR_FILE) {
            vectorFiles.add(new VectorFile());
        }
        return vectorFiles.getLast().add(rows);
    }

    /** Under Delta Spark's names. */
    private Map<String, Long> metrics() {
        return Map.of(
                "numDeletedRows",
                        byPath.values().stream()
                                .mapToLong(Deletion::newlyDeleted)
                                .sum(),
                "numRemovedFiles", count(deletion -> deletion.remaining() == 0),
                "numDeletionVectorsAdded", count(deletion -> deletion.remaining() > 0),
                "numDeletionVectorsRemoved", count(Deletion::hadVector),
                "numDeletionVectorsUpdated", count(deletion -> deletion.hadVector() && deletion.remaining() > 0));
    }

    private long count(Predicate<Deletion> test) {
        return byPath.values().stream().filter(test).count();
    }

    private static InvalidCommitException refusal(AddFile file, String reason) {
        return new InvalidCommitException("Cannot delete rows of '" + file.getPath() + "': " + reason);
    }
}
