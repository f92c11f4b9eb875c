package dev.deltalog.runtime.internal.txn;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.CommitInfo;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.MaintenanceKind;
import dev.deltalog.runtime.internal.paths.LogPaths;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.stats.PartitionKeys;
import dev.deltalog.runtime.internal.stats.TableLayout;
import dev.deltalog.runtime.internal.upkeep.WriteAccess;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.LongStream;

/** The files whose rows a transaction moves to other files. Each partition must keep its number of rows. */
public final class Rewrites {
    /** What one call does in one partition. */
    private record Move(List<AddFile> from, List<AddFile> to) {}

    private final PendingTransaction transaction;
    private final List<Move> moves = new ArrayList<>();

    Rewrites(PendingTransaction transaction) {
        this.transaction = transaction;
    }

    /** After a refusal, the transaction is as it was. */
    public void rewrite(Iterable<AddFile> oldFiles, Iterable<AddFile> newFiles) {
        WriteAccess.require(transaction.snapshot().state(), MaintenanceKind.REWRITE);
        Collection<Move> more = byPartition(oldFiles, newFiles);
        more.forEach(move -> checkRows(move, AddFile::numLogicalRecords));
        for (Move move : more) {
            move.from()
                    .forEach(file -> transaction.accept(
                            file.remove(transaction.snapshot().now(), false)));
            move.to().forEach(file -> transaction.accept(file.withDataChange(false)));
            move.from().replaceAll(KnownFiles::withCountAlone);
            move.to().replaceAll(KnownFiles::withCountAlone);
        }
        moves.addAll(more);
    }

    private Collection<Move> byPartition(Iterable<AddFile> oldFiles, Iterable<AddFile> newFiles) {
        TableState state = transaction.snapshot().state();
        PartitionKeys partitions = new PartitionKeys(TableLayout.of(state.protocol(), state.metadata()));
        Map<Object, Move> found = new LinkedHashMap<>();
        for (AddFile file : oldFiles) {
            found.computeIfAbsent(partitions.of(file), unused -> new Move(new ArrayList<>(), new ArrayList<>()))
                    .from()
                    .add(file);
        }
        for (AddFile file : newFiles) {
            Move move = found.get(partitions.of(file));
            if (move == null) {
                throw refusal("the new file '" + file.getPath() + "' has the partition values "
                        + file.getPartitionValues() + ", which none of the old files has");
            }
            if (file.numLogicalRecords().isEmpty()) {
                throw refusal("the new file '" + file.getPath() + "' needs numRecords in its statistics");
            }
            move.to().add(file);
        }
        return found.values();
    }

    /** Checks against the table's own files, which have their counts even if the caller's scan left those out. Gives warnings. */
    List<String> check(KnownFiles known) {
        Function<AddFile, Optional<Long>> rows = file -> Objects.requireNonNull(known.at(file.getPath()))
                .get(0)
                .numLogicalRecords()
                .or(file::numLogicalRecords);
        for (Move move : moves) {
            checkPaths(move, known);
            checkRows(move, rows);
        }
        return moves.stream()
                .flatMap(move -> move.from().stream())
                .filter(file -> rows.apply(file).isEmpty())
                .limit(1)
                .map(file ->
                        "the rewrite may have lost rows unnoticed, since '" + file.getPath() + "' has no numRecords")
                .toList();
    }

    private void checkPaths(Move move, KnownFiles known) {
        for (AddFile file : move.from()) {
            if (!known.isLive(file)) {
                throw refusal("version " + transaction.snapshot().version() + " has no file '" + file.getPath() + "'");
            }
        }
        for (AddFile file : move.to()) {
            if (known.isLive(file.withPath(
                    LogPaths.forNewFile(transaction.snapshot().table().root(), file.getPath())))) {
                throw refusal("the new file '" + file.getPath() + "' is in the table already");
            }
        }
    }

    private static void checkRows(Move move, Function<AddFile, Optional<Long>> rows) {
        List<Long> counts =
                move.from().stream().map(rows).flatMap(Optional::stream).toList();
        boolean exact = counts.size() == move.from().size();
        long before = counts.stream().mapToLong(Long::longValue).sum();
        long after = move.to().stream()
                .mapToLong(file -> file.numLogicalRecords().orElseThrow())
                .sum();
        if (exact ? after != before : after < before || move.to().isEmpty()) {
            throw refusal("in the partition of '" + move.from().get(0).getPath() + "', the old files hold "
                    + (exact ? "" : "at least ") + before + " rows and the new ones " + after
                    + ". Copy every row, except those that a deletion vector deletes");
        }
    }

    /** Logs the metrics of Delta Spark's OPTIMIZE. */
    CommitInfo describe(CommitInfo info) {
        if (moves.isEmpty()) {
            return info;
        }
        List<AddFile> removed =
                moves.stream().flatMap(move -> move.from().stream()).toList();
        long[] sizes = moves.stream()
                .flatMap(move -> move.to().stream())
                .mapToLong(AddFile::getSize)
                .sorted()
                .toArray();
        Map<String, Long> metrics = new HashMap<>(Map.of(
                "numAddedFiles", (long) sizes.length,
                "numAddedBytes", LongStream.of(sizes).sum(),
                "numRemovedFiles", (long) removed.size(),
                "numRemovedBytes", removed.stream().mapToLong(AddFile::getSize).sum(),
                "numDeletionVectorsRemoved",
                        removed.stream()
                                .flatMap(file -> file.getDeletionVector().stream())
                                .count()));
        List<String> quartiles = List.of("min", "p25", "p50", "p75", "max");
        for (int i = 0; i < quartiles.size() && sizes.length > 0; i++) {
            metrics.put(quartiles.get(i) + "FileSize", sizes[Math.min(sizes.length * i / 4, sizes.length - 1)]);
        }
        return CommitInfos.withDefaultMetrics(info, metrics);
    }

    private static InvalidCommitException refusal(String reason) {
        return new InvalidCommitException("Cannot rewrite files: " + reason);
    }
}
