package dev.deltalog.suites.maintenance;

import static dev.deltalog.runtime.TableFixture.SCHEMA;
import static dev.deltalog.runtime.TableFixture.file;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.ActionJson;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.RowRemoval;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.ConcurrentAppendException;
import dev.deltalog.runtime.ConcurrentDeleteReadException;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogListener;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.LogVerification;
import dev.deltalog.runtime.MaintenanceKind;
import dev.deltalog.runtime.PartitionValues;
import dev.deltalog.runtime.RowIndexes;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.VersionNotFoundException;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.maintenance.Restore;
import dev.deltalog.runtime.reports.MaintenanceReport;
import dev.deltalog.suites.support.MemoryCatalog;
import dev.deltalog.suites.support.WatchedFileSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RestoreTest {
    private static final String MAPPING = "delta.columnMapping.mode";
    private static final String VECTORS = "delta.enableDeletionVectors";
    private static final String ROW_TRACKING = "delta.enableRowTracking";
    private static final String TIMESTAMPS = "delta.enableInCommitTimestamps";

    @TempDir
    Path root;

    private TableFixture table;

    private void create(String... properties) {
        table = TableFixture.create(root, properties);
    }

    /** Commits a file that exists, to the table's one partition column under whatever name it has now. */
    private long append(String path) throws IOException {
        Files.writeString(root.resolve(path), "rows");
        Transaction transaction = table.begin().rowDutiesMet("checkConstraints", "changeDataFeed", "identityColumns");
        StringMap partition = PartitionValues.of(transaction.getMetadata()).write(Map.of("p", 1));
        return transaction
                .add(file(path, 1).withPartitionValues(partition).withStats("{\"numRecords\":10}"))
                .commit("WRITE")
                .getVersion();
    }

    private void delete(String path) {
        table.begin().remove(table.live(path).remove()).commit("DELETE");
    }

    private void set(String key, String value) {
        table.begin().setProperty(key, value).upgradeProtocol().commit("SET TBLPROPERTIES");
    }

    private Snapshot restore(long version) {
        CommitResult result = Restore.plan(table.log, version).apply().orElseThrow();
        assertThat(result.getWarnings()).isEmpty();
        assertThat(result.getCheckpoint()).isPresent();
        assertThat(LogVerification.of(table.log).getProblems()).isEmpty();
        assertThat(table.paths()).isEqualTo(TableFixture.paths(table.log.snapshotAt(version)));
        assertThat(tombstones(table.log.snapshot())).isEqualTo(replayedTombstones(result.getVersion()));
        return result.snapshot();
    }

    private static Set<String> tombstones(Snapshot snapshot) {
        return snapshot.tombstones().map(RestoreTest::identity).collect(Collectors.toSet());
    }

    /** A restore writes its checkpoint without reading its commit, so this reads nothing but the commits. */
    private Set<String> replayedTombstones(long version) {
        Set<String> removed = new HashSet<>();
        LongStream.rangeClosed(0, version)
                .mapToObj(table::actions)
                .flatMap(List::stream)
                .forEach(action -> {
                    if (action instanceof RemoveFile remove) {
                        removed.add(identity(remove));
                    } else if (action instanceof AddFile add) {
                        removed.remove(identity(add.remove()));
                    }
                });
        return removed;
    }

    private static String identity(RemoveFile file) {
        return file.getPath() + file.getDeletionVector().map(DeletionVectorDescriptor::uniqueId);
    }

    @Test
    void aPlanChangesNothingAndItsCommitHoldsOnlyTheDifference() throws IOException {
        create();
        append("kept");
        long good = append("lost");
        delete("lost");
        append("wrong");
        List<String> before = table.logNames();

        Restore plan = Restore.plan(table.log, good);

        assertThat(table.logNames()).isEqualTo(before);
        assertThat(plan.getRestoredFiles().getExamples()).containsExactly("lost");
        assertThat(plan.getRemovedFiles().getExamples()).containsExactly("wrong");
        long applied = System.currentTimeMillis();
        assertThat(plan.apply().orElseThrow().getVersion()).isEqualTo(5);
        assertThat(table.paths()).containsExactly("kept", "lost");
        assertThat(table.actions(5))
                .hasSize(5)
                .filteredOn(FileAction.class::isInstance)
                .allMatch(action -> ((FileAction) action).isDataChange());
        assertThat(((RemoveFile) table.actions(5).get(3)).getDeletionTimestamp().orElseThrow())
                .isGreaterThanOrEqualTo(applied);
        assertThat(ActionJson.write(table.info(5)))
                .contains("\"RESTORE\"", "\"version\":\"2\",\"timestamp\":null", "\"isBlindAppend\":false")
                .contains("\"numRestoredFiles\":\"1\"", "\"tableSizeAfterRestore\":\"200\"");
        assertThatThrownBy(plan::apply).isInstanceOf(IllegalStateException.class);
        restore(4);
    }

    @Test
    void theNewestVersionCommitsNothing() throws IOException {
        create();

        assertThat(Restore.plan(table.log, append("a")).apply()).isEmpty();
        assertThat(table.log.snapshot().getVersion()).isEqualTo(1);
        assertThatThrownBy(() -> Restore.plan(table.log, 2)).isInstanceOf(VersionNotFoundException.class);
    }

    @Test
    void aTimeMustLieWithinTheLog() throws IOException {
        create(TIMESTAMPS, "true");
        Instant time = table.log.snapshotAt(append("a")).timestamp().orElseThrow();
        append("b");

        assertThatThrownBy(() -> Restore.plan(table.log, time.plusSeconds(3600)))
                .isInstanceOf(VersionNotFoundException.class);
        Restore.plan(table.log, time).apply();
        assertThat(table.paths()).containsExactly("a");
        assertThat(ActionJson.write(table.info(3))).contains("\"version\":null,\"timestamp\":\"" + time);
    }

    @Test
    void anAddedColumnGoesWithoutColumnMappingAndOnlyARestoreMayDoThat() throws IOException {
        create();
        long narrow = append("a");
        table.begin().updateSchema(SCHEMA.add("note", PrimitiveType.STRING)).commit("ADD COLUMNS");
        append("b");

        assertThatThrownBy(() -> table.begin()
                        .updateSchema(SCHEMA)
                        .remove(table.live("b").remove())
                        .commit("RESTORE"))
                .hasMessageEndingWith("[drop-needs-mapping]");
        assertThat(restore(narrow).getSchema()).isEqualTo(SCHEMA);
    }

    @Test
    void droppedAndRenamedColumnsComeBackAndNoIdIsGivenTwice() throws IOException {
        create(MAPPING, "name", "delta.enableChangeDataFeed", "true");
        table.begin().updateSchema(SCHEMA.add("note", PrimitiveType.STRING)).commit("ADD COLUMNS");
        long good = append("a");
        StructType schema = table.log.snapshot().getSchema();
        List<StructField> fields = schema.getFields();
        table.begin()
                .updateSchema(StructType.of(List.of(fields.get(0).withName("key"), fields.get(1)))
                        .add("n", PrimitiveType.DATE))
                .commit("REPLACE COLUMNS");
        append("b");

        Snapshot restored = restore(good);

        assertThat(restored.getSchema()).isEqualTo(schema);
        assertThat(restored.getMetadata().getConfiguration()).containsEntry("delta.columnMapping.maxColumnId", "4");
    }

    @Test
    void columnMappingGoesOffAndOnAgainButNeverToAnotherMode() throws IOException {
        create();
        long plain = append("a");
        set(MAPPING, "name");
        long mapped = append("b");
        Protocol protocol = table.log.snapshot().getProtocol();

        assertThat(restore(plain).getMetadata().getConfiguration()).isEmpty();
        assertThat(table.log.snapshot().getProtocol()).isEqualTo(protocol);
        assertThat(restore(mapped).getMetadata())
                .isEqualTo(table.log.snapshotAt(mapped).getMetadata());
        table.begin()
                .setProperty(MAPPING, "id")
                .replaceWhere(Expressions.parse("true"))
                .commit("REPLACE TABLE");
        assertThatThrownBy(() -> Restore.plan(table.log, mapped)).hasMessageContaining("would change from id to name");
    }

    @Test
    void aReplacedTableComesBackEvenIfItListsTheSameFileUnderOtherPartitions() throws IOException {
        create();
        long good = append("a");
        table.begin()
                .updateMetadata(TableFixture.metadata()
                        .withPartitionColumns(List.of())
                        .withSchemaString(
                                StructType.of().add("id", PrimitiveType.STRING).toJson()))
                .replaceWhere(Expressions.parse("true"))
                .commit("REPLACE TABLE");
        table.begin()
                .add(file("a", 1).withPartitionValues(StringMap.of()).withStats(Optional.empty()))
                .commit("WRITE");

        assertThat(restore(good).getMetadata())
                .isEqualTo(table.log.snapshotAt(good).getMetadata());
        assertThat(table.live("a").getPartitionValues()).isEqualTo(StringMap.of("p", "1"));
    }

    @Test
    void aDeletionVectorIsLiftedAndPutBackIfItsFileExists() throws IOException {
        create(VECTORS, "true");
        long whole = append("a");
        DeletionVectorDescriptor vector = table.log.snapshot().deletionVectors().write(RowIndexes.of(1));
        RowRemoval removal = table.live("a").removeRows(vector, true);
        table.begin().add(removal.getAdd()).remove(removal.getRemove()).commit("DELETE");

        restore(whole);
        assertThat(table.live("a").getDeletionVector()).isEmpty();
        restore(whole + 1);
        assertThat(table.live("a").numLogicalRecords()).contains(9L);
        restore(whole);
        Restore plan = Restore.plan(table.log, whole + 1);
        try (var vectors = Files.newDirectoryStream(root, "*.bin")) {
            Files.delete(vectors.iterator().next());
        }
        assertThatThrownBy(plan::apply).hasMessageContaining("are gone").hasMessageContaining("deletion_vector_");
        assertThat(table.live("a").getDeletionVector()).isEmpty();
    }

    @Test
    void aMissingDataFileIsNamed() throws IOException {
        create();
        long good = append("a");
        delete("a");
        Files.delete(root.resolve("a"));

        assertThatThrownBy(() -> Restore.plan(table.log, good))
                .isInstanceOf(InvalidCommitException.class)
                .hasMessageEndingWith("perhaps by a VACUUM: a");
    }

    @Test
    void manyFilesOnARemoteStoreAreFoundByListing() throws IOException {
        create();
        Transaction load = table.begin();
        Files.createDirectories(root.resolve("a b/c"));
        for (int i = 0; i < 1000; i++) {
            Files.createFile(root.resolve("a b/c/" + i));
            load.add(file("a%20b/c/" + i, 1));
        }
        load.commit("WRITE");
        table.begin().replaceWhere(Expressions.parse("true")).commit("DELETE");
        Files.delete(root.resolve("a b/c/500"));
        WatchedFileSystem.Watch store = WatchedFileSystem.watch(root);

        assertThatThrownBy(() -> Restore.plan(store.log(), 1)).hasMessageEndingWith("VACUUM: a%20b/c/500");
        Files.createFile(root.resolve("a b/c/500"));
        assertThat(Restore.plan(store.log(), 1).getRestoredFiles().getCount()).isEqualTo(1000);
    }

    @Test
    void theRetentionCountsFromWhenTheVersionWasReplaced() throws IOException {
        create();
        long old = append("a");
        append("b");
        table.age(Duration.ofDays(8));
        append("c");

        assertThatThrownBy(() -> Restore.plan(table.log, old))
                .hasMessageContaining("delta.deletedFileRetentionDuration");
        restore(old + 1);
    }

    @Test
    void aFileComesBackWithTheRowIdsOfItsLastAdd() throws IOException {
        create();
        append("a");
        long untracked = append("b");
        set(ROW_TRACKING, "true");
        AddFile numbered = table.live("b");
        Metadata tracked = table.log.snapshot().getMetadata();
        delete("b");
        append("c");

        Snapshot restored = restore(untracked);

        assertThat(table.live("b")).isEqualTo(numbered);
        assertThat(restored.getDomainMetadata().get("delta.rowTracking").getConfiguration())
                .contains("29");
        assertThat(restored.getMetadata().getConfiguration())
                .isEqualTo(tracked.getConfiguration().without(ROW_TRACKING));
        assertThat(restore(untracked + 1).getMetadata()).isEqualTo(tracked);
    }

    @Test
    void rowTrackingThatWasDroppedComesBackWithIdsAboveTheOldOnes() throws IOException {
        create(ROW_TRACKING, "true");
        append("kept");
        long good = append("lost");
        Snapshot tracked = table.log.snapshot();
        table.writeRaw(
                good + 1,
                Protocol.builder().minReaderVersion(1).minWriterVersion(2).build(),
                tracked.getMetadata().withConfiguration(StringMap.of()),
                tracked.getDomainMetadata().get("delta.rowTracking").withRemoved(true),
                file("kept", 1).withDataChange(false),
                table.live("lost").remove());

        assertThat(restore(good).getFeatures().isActive("rowTracking")).isTrue();
        assertThat(List.of(table.live("kept"), table.live("lost")))
                .extracting(file -> file.getBaseRowId().orElseThrow())
                .containsExactlyInAnyOrder(20L, 30L);
    }

    @Test
    void inCommitTimestampsDomainsAndApplicationsStayAsTheyAre() throws IOException {
        create();
        long good = append("a");
        set(TIMESTAMPS, "true");
        table.begin()
                .idempotent("loader", 7)
                .setDomainMetadata("mine", "{}")
                .upgradeProtocol()
                .commit("WRITE");
        Snapshot before = table.log.snapshot();

        Snapshot restored = restore(good);

        assertThat(restored.getMetadata()).isEqualTo(before.getMetadata());
        assertThat(restored.getTransactions()).containsKey("loader");
        assertThat(restored.getDomainMetadata()).containsKey("mine");
    }

    @Test
    void anIdentityColumnKeepsItsFurthestMarkAndAConstraintNeedsNoDeclaration() throws IOException {
        LongFunction<StructType> counted = mark -> StructType.of(List.of(
                SCHEMA.getFields().get(0).withMetadata(JsonObject.parse("""
                        {"delta.identity.start":0,"delta.identity.step":-1,"delta.identity.allowExplicitInsert":false,
                         "delta.identity.highWaterMark":%d}""".formatted(mark))),
                SCHEMA.getFields().get(1)));
        table = new TableFixture(root);
        table.log
                .createTable(TableFixture.metadata("delta.constraints.low", "p < 5")
                        .withSchemaString(counted.apply(-9).toJson()))
                .commit("CREATE TABLE");
        long good = append("a");
        table.begin()
                .updateSchema(counted.apply(-19))
                .removeProperty("delta.constraints.low")
                .commit("WRITE");
        append("b");

        Snapshot restored = restore(good);

        assertThat(restored.getSchema()).isEqualTo(counted.apply(-19));
        assertThat(restored.getMetadata().getConfiguration()).containsKey("delta.constraints.low");
    }

    @Test
    void clusteringColumnsGoBackButPartitionsDoNotReturnUnderClustering() throws IOException {
        create();
        table.begin()
                .updateMetadata(TableFixture.metadata().withPartitionColumns(List.of()))
                .commit("REPLACE TABLE");
        table.begin().clusterBy("id").commit("CLUSTER BY");
        table.begin().clusterBy("p").commit("CLUSTER BY");

        assertThat(restore(2).getDomainMetadata().get("delta.clustering").getConfiguration())
                .contains("[[\"id\"]]");
        assertThat(restore(1).getDomainMetadata().get("delta.clustering").getConfiguration())
                .contains("[]");
        assertThatThrownBy(() -> Restore.plan(table.log, 0)).hasMessageEndingWith("[clustering-not-partitioned]");
    }

    @Test
    void anAppendOnlyTableLosesNoFile() throws IOException {
        create("delta.appendOnly", "true");
        append("a");

        assertThatThrownBy(() -> Restore.plan(table.log, 0)).hasMessageEndingWith("[append-only]");
    }

    @Test
    void aLatePlanFailsAfterAnAppendOrAVacuum() throws IOException {
        create();
        append("a");
        Restore beforeAppend = Restore.plan(table.log, 0);
        append("b");
        Restore beforeVacuum = Restore.plan(table.log, 0);
        table.begin().commit("VACUUM START");

        assertThatThrownBy(beforeAppend::apply).isInstanceOf(ConcurrentAppendException.class);
        assertThatThrownBy(beforeVacuum::apply).isInstanceOf(ConcurrentDeleteReadException.class);
        assertThat(table.paths()).containsExactly("a", "b");
    }

    @Test
    void aCatalogMustAllowItAndTheListenerHearsOfIt() {
        MemoryCatalog catalog = new MemoryCatalog();
        List<String> heard = new ArrayList<>();
        DeltaLogListener listener = new DeltaLogListener() {
            @Override
            public void onMaintenance(MaintenanceReport report) {
                heard.add(report.getOperation() + " " + report.isApplied() + " " + report.getFiles() + " "
                        + report.getFailure().isPresent());
            }
        };
        DeltaLog log = DeltaLog.forTable(
                new Configuration(false),
                root.toString(),
                DeltaLogOptions.defaults().withCatalog(catalog).withListener(listener));
        log.createTable(TableFixture.metadata()).addFeature("catalogManaged").commit("CREATE TABLE");
        log.snapshot().newTransaction().add(file("a", 1)).commit("WRITE");

        assertThatThrownBy(() -> Restore.plan(log, 0)).hasMessageContaining("does not allow RESTORE");
        catalog.allowed.add(MaintenanceKind.RESTORE);
        assertThat(TableFixture.paths(Restore.plan(log, 0).apply().orElseThrow().snapshot()))
                .isEmpty();
        assertThat(heard)
                .containsExactly(
                        "RESTORE false 0 true",
                        "RESTORE false 1 false",
                        "LOG CLEANUP false 0 false",
                        "LOG CLEANUP true 0 false",
                        "RESTORE true 1 false");
    }
}
