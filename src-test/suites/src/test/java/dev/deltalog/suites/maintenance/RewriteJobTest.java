package dev.deltalog.suites.maintenance;

import static dev.deltalog.runtime.TableFixture.file;
import static dev.deltalog.suites.maintenance.CountingWriter.plan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.ConcurrentDeleteDeleteException;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.LogVerification;
import dev.deltalog.runtime.MetadataChangedException;
import dev.deltalog.runtime.ProtocolChangedException;
import dev.deltalog.runtime.RowIndexes;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.runtime.internal.parquet.ForeignFile;
import dev.deltalog.runtime.maintenance.DropFeature;
import dev.deltalog.runtime.maintenance.Rewrite;
import dev.deltalog.runtime.maintenance.RewritePlanner;
import dev.deltalog.runtime.maintenance.RewriteResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RewriteJobTest {
    private static final long GIB = 1L << 30;

    @TempDir
    Path root;

    private TableFixture table;

    private void create(String... properties) {
        table = TableFixture.create(
                root,
                Stream.concat(Stream.of("delta.enableDeletionVectors", "true"), Stream.of(properties))
                        .toArray(String[]::new));
    }

    /** Each partition is a bin of 1 GiB, so two fill a batch. */
    private void addBins(int count) {
        Transaction write = table.begin();
        for (int p = 0; p < count; p++) {
            write.add(file("a" + p, p).withSize(GIB / 2)).add(file("b" + p, p).withSize(GIB / 2));
        }
        write.commit("WRITE");
    }

    private RewritePlanner planner() {
        return RewritePlanner.of(table.log.snapshot());
    }

    private void deleteRow(String path) {
        table.begin().deleteRows(table.live(path), RowIndexes.of(0)).commit("DELETE");
    }

    /** Does something once, before any bin is written. */
    private Rewrite racing(Runnable other) {
        return planner().plan(() -> {
            other.run();
            return new CountingWriter(bin -> {});
        });
    }

    @Test
    void commitsInBatchesAndPassesAppends() {
        create("delta.enableRowTracking", "true");
        addBins(6);
        CountingWriter engine = new CountingWriter(bin -> {});
        Rewrite plan = planner().filter(Expressions.parse("p < 5")).plan(() -> engine);
        table.append("late", 0);
        plan.dryRun();

        RewriteResult result = plan.apply();

        assertThat(result.getVersions()).containsExactly(3L, 4L, 5L);
        assertThat(result.getRemovedFiles().getCount()).isEqualTo(10);
        assertThat(result.getAddedFiles().getSizeInBytes()).isEqualTo(5 * GIB);
        assertThat(result.getWarnings()).isEmpty();
        assertThat(engine.isClosed).isTrue();
        assertThat(table.paths()).containsExactly("a5", "b5", "late", "new-a0", "new-a1", "new-a2", "new-a3", "new-a4");
        assertThat(table.lastCommits(1).get(0))
                .startsWith("OPTIMIZE {predicate:[\\p < 5\\],zOrderBy:[],clusterBy:[],auto:false}")
                .contains("numRemovedFiles:2");
        assertThat(table.info(5).getTags()).containsEntry("delta.rowTracking.preserved", "true");
        assertThat(table.checksum(5).orElseThrow().getNumFiles()).isEqualTo(8);
        assertThat(LogVerification.of(table.log).getProblems()).isEmpty();
        assertThatThrownBy(plan::apply).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void withoutABinTheEngineIsNotOpened() {
        create();
        table.append("a", 1);
        assertThat(racing(() -> table.append("opened", 1)).apply().getVersions())
                .isEmpty();
        assertThat(table.log.snapshot().getVersion()).isEqualTo(1);
    }

    @Test
    void manySmallFilesGoInOneCommit() {
        create();
        table.begin()
                .addAll(IntStream.range(0, 15_000)
                        .mapToObj(i -> file("f" + i, i % 30))
                        .toList())
                .commit("WRITE");
        assertThat(plan(planner()).apply().getVersions()).hasSize(1);
        assertThat(table.paths()).hasSize(30);
    }

    @Test
    void aStalePlanFailsBeforeAnyWork() throws IOException {
        create();
        addBins(4);
        assertStale(() -> deleteRow("a3"), ConcurrentDeleteDeleteException.class);
        assertStale(() -> table.remove("b2"), ConcurrentDeleteDeleteException.class);
        assertStale(() -> table.begin().setProperty("owner", "x").commit("SET"), MetadataChangedException.class);
        assertStale(() -> table.begin().addFeature("domainMetadata").commit("UPGRADE"), ProtocolChangedException.class);
        assertStale(() -> plan(planner()).apply(), ConcurrentDeleteDeleteException.class);

        table.append("c", 2);
        Rewrite plan = plan(planner());
        Files.move(table.logFile(""), root.resolve("_old"));
        Files.move(TableFixture.create(root.resolve("_new")).logFile(""), table.logFile(""));
        assertThatThrownBy(plan::apply).isInstanceOf(MetadataChangedException.class);
    }

    private void assertStale(Runnable other, Class<?> conflict) {
        CountingWriter engine = new CountingWriter(bin -> {});
        Rewrite plan = planner().plan(() -> engine);
        other.run();
        assertThatThrownBy(plan::dryRun).isInstanceOf(conflict);
        assertThatThrownBy(plan::apply).isInstanceOf(conflict);
        assertThat(engine.bins).hasValue(0);
    }

    @Test
    void aDeleteFromALaterBatchKeepsTheEarlierOne() {
        create();
        addBins(6);
        assertThatThrownBy(racing(() -> deleteRow("b5"))::apply)
                .isInstanceOf(ConcurrentDeleteDeleteException.class)
                .hasMessageContaining("version 2 removed 'b5'");
        assertThat(table.paths()).hasSize(10).contains("new-a0", "new-a1", "a2", "b5");

        assertThatThrownBy(racing(() -> deleteRow("a2"))::apply).isInstanceOf(ConcurrentDeleteDeleteException.class);
        assertThat(table.paths()).hasSize(10);

        racing(() -> table.begin().add(table.live("b5").withDataChange(false)).commit("COMPUTE STATS"))
                .apply();
        assertThat(table.live()).hasSize(6);
        assertThat(table.live("new-a5").numLogicalRecords()).contains(19L);
    }

    @Test
    void oneFailureStopsTheRest() {
        create();
        addBins(40);
        DeltaLog serial =
                table.open(new Configuration(false), DeltaLogOptions.defaults().withThreads(1));
        CountingWriter engine = new CountingWriter(bin -> {
            if (bin.getFiles().get(0).getPath().equals("a10")) {
                throw new DeltaLogException("the disk is full");
            }
        });

        assertThatThrownBy(RewritePlanner.of(serial.snapshot()).plan(() -> engine)::apply)
                .hasMessage("the disk is full");
        assertThat(engine.bins).hasValue(3);
        assertThat(table.paths()).hasSize(78);

        assertThatThrownBy(planner().plan(() -> engine)::apply).hasMessage("the disk is full");
        assertThat(engine.isClosed).isTrue();
        assertThat(table.paths()).hasSize(78);
    }

    @Test
    void doubtAboutTheLogStopsIt() {
        create();
        addBins(1);
        Rewrite plan = plan(planner());
        table.write("_last_checkpoint", "{'version':9,'size':1}");
        assertThatThrownBy(plan::apply).isInstanceOf(CorruptLogException.class);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "delta.appendOnly=true",
                "delta.enableChangeDataFeed=true",
                "delta.constraints.positive=id >= 0",
                "delta.enableIcebergCompatV2=true",
                "delta.generationExpression=p + 1",
                "delta.identity.start=1"
            })
    void featuresWithDutiesOnRowsAreNoObstacle(String setting) {
        String[] pair = setting.split("=", 2);
        Metadata metadata = TableFixture.metadata(pair);
        if (setting.matches("delta.(generation|identity).*")) {
            JsonObject keys = JsonObject.parse(
                    setting.contains("identity")
                            ? "{\"delta.identity.start\":1,\"delta.identity.step\":1,\"delta.identity.allowExplicitInsert\":true}"
                            : "{\"delta.generationExpression\":\"p + 1\"}");
            List<StructField> fields = TableFixture.SCHEMA.getFields();
            metadata = TableFixture.metadata()
                    .withSchemaString(StructType.of(List.of(fields.get(0).withMetadata(keys), fields.get(1)))
                            .toJson());
        }
        table = new TableFixture(root);
        table.log.createTable(metadata).commit("CREATE TABLE");
        StringMap partition =
                StringMap.of(table.log.snapshot().getSchema().getFields().get(1).physicalName(), "1");
        table.begin()
                .add(file("a").withPartitionValues(partition))
                .add(file("b").withPartitionValues(partition))
                .rowDutiesMet(
                        "changeDataFeed", "checkConstraints", "icebergCompatV2", "generatedColumns", "identityColumns")
                .commit("WRITE");

        plan(planner()).apply();
        assertThat(table.paths()).containsExactly("new-a");
    }

    @Test
    void purgingAllLetsVectorsBeDropped() throws IOException {
        create();
        table.begin()
                .add(file("few", 1).withSize(2 * GIB))
                .add(file("none", 2))
                .add(file("all", 3))
                .add(file("clean", 4))
                .commit("WRITE");
        deleteRow("few");
        table.deleteRows("none", 0);
        table.deleteRows("all", 10);
        table.begin().setProperty("delta.appendOnly", "true").commit("SET TBLPROPERTIES");

        RewriteResult result =
                plan(planner().maxDeletedRatio(1).purgingAll().purging()).apply();

        assertThat(result.getRemovedFiles().getExamples()).containsExactly("all", "few", "none");
        assertThat(table.paths()).containsExactly("clean", "new-few", "new-none");
        DropFeature.plan(table.log, "deletionVectors").apply();
        assertThat(table.log.snapshot().getProtocol().toString()).doesNotContain("deletionVectors");
    }

    @Test
    void emptyFilesWithoutStatisticsJustGo() throws IOException {
        create();
        for (String name : List.of("a", "b")) {
            Files.write(root.resolve(name), new ForeignFile("optional int64 id;").bytes());
            table.begin()
                    .add(file(name, 1).withSize(Files.size(root.resolve(name))).withStats(Optional.empty()))
                    .commit("WRITE");
        }
        assertThat(plan(planner()).apply().getWarnings()).isEmpty();
        assertThat(table.paths()).isEmpty();
    }

    @Test
    void filesThatAnotherEngineClusteredStayUnlessPurged() {
        table = new TableFixture(root);
        table.log
                .createTable(TableFixture.SCHEMA)
                .setProperty("delta.enableDeletionVectors", "true")
                .clusterBy("id")
                .commit("CREATE TABLE");
        Transaction write = table.begin();
        for (String name : List.of("a", "b", "x", "y")) {
            write.add(file(name, 0)
                    .withPartitionValues(StringMap.of())
                    .withClusteringProvider(Optional.of("liquid").filter(unused -> name.compareTo("x") >= 0)));
        }
        write.commit("WRITE");
        deleteRow("y");

        assertThat(planner().bins().get(0).getFiles()).hasSize(4);
        assertThat(plan(planner()).getFiles().getExamples()).containsExactly("a", "b");
        assertThat(plan(planner()).getWarnings()).singleElement().asString().startsWith("2 files are left alone");
        plan(planner().purgingAll()).apply();
        assertThat(table.paths()).containsExactly("new-a", "x");
        assertThat(table.lastCommits(1).get(0)).contains("clusterBy:[\\id\\]");

        table.begin()
                .setProperty("delta.columnMapping.mode", "name")
                .upgradeProtocol()
                .commit("SET TBLPROPERTIES");
        table.begin().renameColumn("id", "key").commit("RENAME COLUMN");
        assertThat(table.log.snapshot().getClusteringColumns()).containsExactly(List.of("key"));
    }
}
