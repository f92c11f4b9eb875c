package dev.deltalog.interop.engines.differential;

import dev.deltalog.model.Action;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.Commit;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Transaction;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;

/** A table on disk, and the rows that each of its versions should hold. */
record Table(Path root, DeltaLog log, NavigableMap<Long, Rows> history, boolean upgradesProtocol) {
    static final Configuration HADOOP = new Configuration();

    /** {@link Values} and {@link DataFiles} meet the duties of these, but for what only an Iceberg reader needs. */
    private static final String[] DUTIES = {
        "invariants", "checkConstraints", "changeDataFeed", "generatedColumns", "identityColumns",
        "allowColumnDefaults", "icebergCompatV1", "icebergCompatV2", "icebergCompatV3", "materializePartitionColumns"
    };

    static Table at(Path root) {
        return new Table(root, DeltaLog.forTable(HADOOP, root.toString()), new TreeMap<>(Map.of(-1L, Rows.NONE)), true);
    }

    Rows rows() {
        return history.lastEntry().getValue();
    }

    long version() {
        return history.lastKey();
    }

    /** Notes what a step left. Spark may have made several commits for it, of which only the last changes rows. */
    Table after(Rows rows) {
        NavigableMap<Long, Rows> longer = new TreeMap<>(history);
        long newest = log.snapshot().getVersion();
        LongStream.rangeClosed(version() + 1, newest).forEach(version -> longer.put(version, rows()));
        longer.put(newest, rows);
        return new Table(root, log, longer, upgradesProtocol);
    }

    Table withoutUpgrades() {
        return new Table(root, log, history, false);
    }

    /** A copy in a folder beside this one. */
    Table twin() {
        Path copy = root.resolveSibling(UUID.randomUUID().toString());
        try {
            if (Files.exists(root)) {
                FileUtils.copyDirectory(root.toFile(), copy.toFile());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Table(copy, at(copy).log, history, upgradesProtocol);
    }

    Metadata metadata() {
        return log.snapshot().getMetadata();
    }

    StructType schema() {
        return metadata().schema();
    }

    boolean isActive(String feature) {
        return log.snapshot().getFeatures().isActive(feature);
    }

    List<AddFile> files() {
        try (Stream<AddFile> files = log.snapshot().files()) {
            return files.toList();
        }
    }

    List<Action> actions(long version) {
        try (Stream<Commit> commits = log.changes(version, version)) {
            return commits.findFirst().orElseThrow().getActions();
        }
    }

    Transaction transaction() {
        return log.snapshot().newTransaction().rowDutiesMet(DUTIES);
    }

    Transaction creation(Metadata metadata) {
        return log.createTable(metadata).rowDutiesMet(DUTIES);
    }

    /** Commits a change of metadata, and raises the protocol for it as Spark would. */
    void alter(String operation, Consumer<Transaction> change) {
        Transaction transaction = transaction();
        change.accept(transaction);
        (upgradesProtocol ? transaction.upgradeProtocol() : transaction).commit(operation);
    }
}
