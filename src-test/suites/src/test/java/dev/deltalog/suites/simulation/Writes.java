package dev.deltalog.suites.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltalog.model.AddCDCFile;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.CommitOutcomeUnknownException;
import dev.deltalog.runtime.RowIndexes;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.suites.simulation.TableModel.LiveFile;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** The jobs of an engine. A table has the columns {@code id} and {@code p}, and is partitioned by {@code p}. */
final class Writes {
    static final int LAST_PARTITION = 1;

    private static final String VECTORS = "delta.enableDeletionVectors";
    private static final String CHANGE_DATA = "delta.enableChangeDataFeed";
    private static final String SCHEMA = StructType.fromSql("id BIGINT, p INT").toJson();
    private static final int ROWS = 10;

    /** A checkpoint names a sidecar again only if it has more than 250 actions. */
    private static final int FILES_OF_A_LARGE_TABLE = 270;

    private Writes() {}

    static void create(Actor actor) throws IOException {
        Dice dice = actor.world.dice;
        boolean large = dice.oneIn(50);
        StringMap properties = StringMap.of(
                TableModel.FILE_RETENTION,
                days(dice.pick(List.of(1, 1, 2, 7))),
                TableModel.LOG_RETENTION,
                days(dice.pick(List.of(1, 1, 3, 30, 30))),
                VECTORS,
                Boolean.toString(dice.oneIn(2)),
                CHANGE_DATA,
                Boolean.toString(dice.oneIn(3)),
                "delta.checkpointPolicy",
                large || dice.oneIn(2) ? "v2" : "classic",
                "delta.checkpointInterval",
                large ? "3" : dice.pick(List.of("3", "10", "100")));
        actor.note("creates the table with", properties);
        Transaction transaction = actor.world
                .open(actor.table)
                .createTable(Metadata.builder()
                        .schemaString(SCHEMA)
                        .partitionColumns(List.of("p"))
                        .configuration(properties)
                        .build());
        for (int i = large ? FILES_OF_A_LARGE_TABLE : dice.between(2, 4); i > 0; i--) {
            // No writer rewrites the partition of a large table's first files, so their sidecar lasts.
            transaction.add(dataFile(actor, large ? LAST_PARTITION + 1 : i % 2, ROWS));
        }
        commit(actor, transaction, "CREATE TABLE");
        if (large) {
            Upkeep.checkpoint(actor);
        }
    }

    static void append(Actor actor) throws IOException {
        Transaction transaction = begin(actor);
        for (int i = actor.world.dice.between(1, 2); i > 0; i--) {
            transaction.add(dataFile(actor, actor.world.dice.between(0, LAST_PARTITION), ROWS));
        }
        commit(actor, actor.world.dice.oneIn(2) ? transaction.vouchForFiles() : transaction, "WRITE");
    }

    static void update(Actor actor) throws IOException {
        Transaction transaction = begin(actor);
        int partition = actor.world.dice.between(0, LAST_PARTITION);
        List<AddFile> files = read(transaction, partition);
        if (!files.isEmpty()) {
            transaction.remove(actor.world.dice.pick(files).remove(actor.world.scheduler.millis()));
        }
        if (transaction.getMetadata().getConfiguration().get(CHANGE_DATA).equals("true")) {
            AddFile changes = write(actor, "_change_data/", partition, ROWS);
            transaction.apply(AddCDCFile.builder()
                    .path(changes.getPath())
                    .partitionValues(changes.getPartitionValues())
                    .size(changes.getSize())
                    .build());
        }
        commit(actor, transaction.add(dataFile(actor, partition, ROWS)), "UPDATE");
    }

    static void deleteRows(Actor actor) {
        Transaction transaction = begin(actor);
        List<AddFile> files = read(transaction, actor.world.dice.between(0, LAST_PARTITION));
        if (!files.isEmpty()) {
            AddFile file = actor.world.dice.pick(files);
            if (actor.table.newest().isOn(VECTORS)) {
                transaction.deleteRows(file, RowIndexes.of(actor.world.dice.between(0, ROWS - 1)));
            } else {
                transaction.remove(file.remove(actor.world.scheduler.millis()));
            }
            commit(actor, transaction, "DELETE");
        }
    }

    static void optimize(Actor actor) throws IOException {
        Transaction transaction = begin(actor);
        int partition = actor.world.dice.between(0, LAST_PARTITION);
        List<AddFile> files = read(transaction, partition);
        if (!files.isEmpty()) {
            long rows = files.stream()
                    .mapToLong(file -> file.numLogicalRecords().orElseThrow())
                    .sum();
            commit(actor, transaction.rewrite(files, List.of(dataFile(actor, partition, rows))), "OPTIMIZE");
        }
    }

    static void setRetention(Actor actor) {
        Dice dice = actor.world.dice;
        setRetention(
                actor,
                dice.oneIn(3) ? TableModel.LOG_RETENTION : TableModel.FILE_RETENTION,
                dice.pick(List.of(1, 2, 7)));
    }

    static void setRetention(Actor actor, String property, int days) {
        actor.note("sets " + property + " to", days(days));
        commit(actor, begin(actor).setProperty(property, days(days)), "SET TBLPROPERTIES");
    }

    /** Another implementation, which replaces a file. It writes no checksum and no checkpoint, and its own view is always right. */
    static void foreign(Actor actor) throws IOException {
        TableModel table = actor.table;
        int partition = actor.world.dice.between(0, LAST_PARTITION);
        AddFile added = dataFile(actor, partition, ROWS);
        long now = actor.world.scheduler.millis();
        StringBuilder commit =
                new StringBuilder("{\"commitInfo\":{\"timestamp\":" + now + ",\"operation\":\"WRITE\"}}\n");
        table.newest().files().stream()
                .filter(file -> file.isIn(partition)
                        && file.vectorFile().isEmpty()
                        && file.path().startsWith(table.root + "/"))
                .map(LiveFile::path)
                .limit(actor.world.dice.between(0, 1))
                .forEach(path ->
                        commit.append("{\"remove\":{\"path\":\"%s\",\"deletionTimestamp\":%s,\"dataChange\":true}}\n"
                                .formatted(path.substring(table.root.length() + 1), now)));
        commit.append(
                "{\"add\":{\"path\":\"%s\",\"partitionValues\":{\"p\":\"%s\"},\"size\":%s,\"modificationTime\":%s,\"dataChange\":true,\"stats\":\"{\\\"numRecords\\\":%s}\"}}\n"
                        .formatted(added.getPath(), partition, added.getSize(), now, ROWS));
        if (!actor.putIfAbsent(
                table.logFile(table.versions.size(), ".json"), commit.toString().getBytes(UTF_8))) {
            throw new IOException("another writer took the version");
        }
    }

    private static Transaction begin(Actor actor) {
        return Reads.newestSnapshot(actor).newTransaction();
    }

    private static List<AddFile> read(Transaction transaction, int partition) {
        try (Stream<AddFile> files =
                transaction.scan().filter(Expressions.parse("p = " + partition)).files()) {
            return files.toList();
        }
    }

    /** What the writer is told must be what happened. */
    private static void commit(Actor actor, Transaction transaction, String operation) {
        actor.committedVersion = -1;
        try {
            long version =
                    transaction.rowDutiesMet("changeDataFeed").commit(operation).getVersion();
            if (version != actor.committedVersion) {
                actor.violate("a commit is reported that did not land", version);
            }
        } catch (DeltaLogException e) {
            if (actor.committedVersion >= 0 && !(e instanceof CommitOutcomeUnknownException)) {
                actor.violate("a commit that landed is reported as failed", e);
            }
            throw e;
        }
    }

    private static AddFile dataFile(Actor actor, int partition, long rows) throws IOException {
        return write(actor, "", partition, rows);
    }

    /** Only the footer of a data file is read. No two have one size. */
    private static AddFile write(Actor actor, String directory, int partition, long rows) throws IOException {
        int number = actor.world.nextNumber();
        String path = directory + "p=" + partition + "/f" + number + ".parquet";
        byte[] content = Corrections.parquet(rows, number);
        actor.putIfAbsent(actor.table.locate(path), content);
        return AddFile.builder()
                .path(path)
                .partitionValues(StringMap.of("p", Integer.toString(partition)))
                .size(content.length)
                .modificationTime(actor.world.scheduler.millis())
                .dataChange(true)
                .stats("{\"numRecords\":" + rows + "}")
                .build();
    }

    private static String days(int days) {
        return "interval " + days + " days";
    }
}
