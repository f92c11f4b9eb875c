package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.UnknownFields;
import dev.deltalog.runtime.internal.checkpoint.AddQuery;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.paths.Fingerprint;
import dev.deltalog.runtime.internal.paths.FingerprintTable;
import dev.deltalog.runtime.internal.report.JobRun;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.txn.PendingTransaction;
import dev.deltalog.runtime.internal.txn.ReadSnapshot;
import dev.deltalog.runtime.maintenance.FileSummary;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;

/**
 * How the files of a table change when a version is restored.
 *
 * @param after all files of that version
 */
record RestoredFiles(FileSummary restored, FileSummary removed, FileSummary after) {
    static final RestoredFiles NONE =
            new RestoredFiles(new FileTally().summary(), new FileTally().summary(), new FileTally().summary());

    /** Gives the transaction its adds and removes. Of a file that needs neither, only a fingerprint is kept. */
    static RestoredFiles compare(TableState target, TableState current, PendingTransaction transaction, JobRun run) {
        return compare(target, file -> file, target, current, transaction, run);
    }

    /**
     * The same for a version of any table.
     *
     * @param here gives an add of that version as this table names it
     * @param numbered the version of this table to which the row ids of those adds belong
     */
    static RestoredFiles compare(
            TableState target,
            UnaryOperator<AddFile> here,
            TableState numbered,
            TableState current,
            PendingTransaction transaction,
            JobRun run) {
        ReadSnapshot snapshot = transaction.snapshot();
        LastRowIds rowIds = new LastRowIds(numbered, snapshot, transaction.protocol());
        FingerprintTable partitionsNow = new FingerprintTable(1);
        LongConsumer progress = run.step("comparing the versions", Optional.empty());
        Cursors.forEach(current.adds(new AddQuery(null, false)), file -> {
            partitionsNow.add(Fingerprint.of(snapshot.fileKey(file)), partitionOf(file));
            rowIds.sawLive(file);
            progress.accept(1);
        });

        FileTally restored = new FileTally();
        FileTally after = new FileTally();
        FingerprintTable kept = new FingerprintTable();
        Cursors.forEach(target.adds(AddQuery.ALL), logged -> {
            AddFile file = here.apply(logged);
            Fingerprint key = Fingerprint.of(snapshot.fileKey(file));
            Optional<long[]> live = partitionsNow.get(key);
            live.ifPresent(unused -> kept.add(key));
            // A table that was replaced may list the same file under other partition columns.
            if (live.isEmpty() || live.get()[0] != partitionOf(file)) {
                transaction.accept(rowIds.applyTo(addedAgain(file)));
                restored.add(file.getPath(), file.getSize());
            }
            after.add(file.getPath(), file.getSize());
            progress.accept(1);
        });

        FileTally removed = new FileTally();
        if (kept.size() < partitionsNow.size()) {
            long now = snapshot.now();
            Cursors.forEach(current.adds(AddQuery.ALL), file -> {
                if (!kept.contains(Fingerprint.of(snapshot.fileKey(file)))) {
                    transaction.accept(file.remove(now));
                    removed.add(file.getPath(), file.getSize());
                }
                progress.accept(1);
            });
        }
        return new RestoredFiles(restored.summary(), removed.summary(), after.summary());
    }

    /** A snapshot's file as a new commit adds it. */
    static AddFile addedAgain(AddFile file) {
        return complete(file).successor().withDataChange(true);
    }

    /** A file from a lax log remembers which required fields it lacked, and our add has them. */
    static AddFile complete(AddFile file) {
        return file.withUnknownFields(UnknownFields.of(file.getUnknownFields().asObject()));
    }

    static long partitionOf(AddFile file) {
        StringMap values = file.getPartitionValues();
        return values.isEmpty()
                ? 0
                : Fingerprint.of(new TreeMap<>(values).toString()).low();
    }
}
