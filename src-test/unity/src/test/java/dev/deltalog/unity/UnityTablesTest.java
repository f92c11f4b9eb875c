package dev.deltalog.unity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.ArrayType;
import dev.deltalog.model.types.DecimalType;
import dev.deltalog.model.types.MapType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.CommitOutcomeUnknownException;
import dev.deltalog.runtime.CommitResult;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaLogOptions;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.LogVerification;
import dev.deltalog.runtime.TableNotFoundException;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.maintenance.Repair;
import dev.deltalog.runtime.maintenance.Vacuum;
import dev.deltalog.runtime.unity.StagedTable;
import dev.deltalog.runtime.unity.UnityCatalog;
import dev.deltalog.runtime.unity.UnityTable;
import dev.deltalog.unity.CatalogProxy.Answer;
import dev.deltalog.unity.CatalogProxy.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;

class UnityTablesTest extends WithCatalogServer {

    @Test
    void createsCommitsAndReads() {
        StagedTable staged = unity.stageTable(orders);
        CommitResult created = staged.create(SCHEMA)
                .add(file("a"))
                .setProperty("delta.checkpointInterval", "2")
                .commit("CREATE TABLE");
        created.snapshot().newTransaction().add(file("b")).commit("WRITE");
        UnityTable table = unity.table(orders);
        assertThat(append(table.log(), "c").getCheckpoint()).isPresent();

        assertThat(table.isManaged()).isTrue();
        assertThat(table.getId()).isEqualTo(staged.getId());
        assertThat(table.getLocation()).isEqualTo(staged.getLocation());
        assertThat(paths(table.log())).containsExactly("a", "b", "c");
        assertThat(loadOrders().at("/latest-table-version").asLong()).isEqualTo(2);
        assertThat(loadOrders().at("/commits")).isEmpty();
        assertThat(LogVerification.of(table.log()).getProblems()).isEmpty();

        assertThat(proxy.requests).noneMatch(request -> request.target().contains("credentials"));
    }

    @Test
    void theEntryKeepsStepWithTheLog() {
        StructType nested =
                SCHEMA.add(StructField.of("tags", MapType.of(PrimitiveType.STRING, ArrayType.of(DecimalType.of(10, 2))))
                        .withMetadata("keyType", JsonValue.of("kept")));
        unity.stageTable(orders)
                .create(SCHEMA)
                .clusterBy("id")
                .setProperty("owner", "ops")
                .setProperty("delta.enableRowTracking", "true")
                .commit("CREATE TABLE");
        assertThat(entryProperties()).containsValue("[[\"id\"]]").containsEntry("owner", "ops");

        DeltaLog log = unity.table(orders).log();
        Transaction change = log.snapshot().newTransaction();
        change.updateMetadata(change.getMetadata().withDescription("Orders"))
                .updateSchema(nested)
                .removeProperty("owner")
                .setProperty("tier", "gold")
                .addFeature("typeWidening")
                .setDomainMetadata("audit", "not JSON")
                .add(file("a"))
                .commit("ALTER");

        assertThat(administer("GET", "/tables/" + orders, "").at("/comment").asText())
                .isEqualTo("Orders");
        assertThat(entryProperties())
                .doesNotContainKey("owner")
                .containsEntry("tier", "gold")
                .containsEntry("delta.feature.typeWidening", "supported")
                .containsEntry("delta.rowTracking.rowIdHighWaterMark", "4");
        assertThat(loadOrders().at("/metadata/last-commit-timestamp-ms").asLong())
                .isEqualTo(log.snapshot().timestamp().orElseThrow().toEpochMilli());
        JsonNode tags = loadOrders().at("/metadata/columns/fields/1");
        assertThat(Stream.of("/metadata/keyType", "/type/value-contains-null", "/type/value-type/contains-null")
                        .map(path -> tags.at(path).asText()))
                .containsExactly("kept", "true", "true");
        assertThat(tags.at("/type/value-type/element-type").toString()).containsSubsequence("decimal", "10", "2");
    }

    @Test
    void anExternalTableCommitsToItsFileSystem() {
        String root = folder.resolve("external").toUri().toString();
        DeltaLog direct = DeltaLog.forTable(new Configuration(false), root);
        direct.createTable(SCHEMA).setProperty("tier", "gold").commit("CREATE TABLE");
        addExternalOrders(root, "{'tier':'gold','steward':'catalog only'}");
        UnityTable table = unity.table(orders);

        append(table.log(), "a");
        assertThat(table.isManaged()).isFalse();
        assertThat(paths(direct)).containsExactly("a");
        assertThat(proxy.requests).noneMatch(Request::commits);

        table.log()
                .snapshot()
                .newTransaction()
                .updateSchema(SCHEMA.add(StructField.of("n", PrimitiveType.DATE)))
                .setProperty("owner", "ops")
                .removeProperty("tier")
                .commit("ALTER");
        table.updateEntry();
        assertThat(loadOrders().at("/metadata/columns/fields")).hasSize(2);
        assertThat(entryProperties())
                .containsEntry("owner", "ops")
                .containsKey("steward")
                .doesNotContainKey("tier");
        table.log().snapshot().newTransaction().removeProperty("owner").commit("ALTER");
        table.updateEntry();
        assertThat(entryProperties()).doesNotContainKey("owner");
        assertThat(loadOrders().at("/metadata/last-commit-version").asLong()).isEqualTo(3);
    }

    @Test
    void refusesWhatTheCatalogForbids() {
        DeltaLog log = createOrders();
        append(log, "a");

        assertThatThrownBy(() -> log.snapshot()
                        .newTransaction()
                        .removeProperty("io.unitycatalog.tableId")
                        .commit("ALTER"))
                .isInstanceOf(InvalidCommitException.class)
                .hasMessageContaining("must stay");
        assertThatThrownBy(() -> log.snapshot()
                        .newTransaction()
                        .removeProperty("delta.enableDeletionVectors")
                        .commit("ALTER"))
                .isInstanceOf(InvalidCommitException.class)
                .hasMessageContaining("requires delta.enableDeletionVectors=true");
        Metadata classic = Metadata.builder()
                .schemaString(SCHEMA.toJson())
                .configuration(StringMap.of("delta.checkpointPolicy", "classic"))
                .build();
        assertThatThrownBy(() -> unity.stageTable(catalog + ".sales.classic").create(classic))
                .hasMessageContaining("requires delta.checkpointPolicy=v2");
        assertThat(log.snapshot().getVersion()).isOne();
    }

    @Test
    void keysThatTheServerDerivesAreNotSent() {
        createOrders()
                .snapshot()
                .newTransaction()
                .setProperty("clusteringColumns", "id")
                .commit("ALTER");

        assertThat(entryProperties()).doesNotContainKey("clusteringColumns");
    }

    @Test
    void maintenanceIsDoneWhereTheServerAllowsIt() throws IOException {
        DeltaLog log = createOrders();
        Path old = Files.writeString(Path.of(log.getTableRoot().toUri()).resolve("a"), "a");
        append(log, "a");
        Transaction rewrite = log.snapshot()
                .newTransaction()
                .remove(file("a").remove().withDataChange(false))
                .add(file("b").withDataChange(false));
        DeltaLog later = unity.withLogOptions(
                        DeltaLogOptions.defaults().withClock(Clock.offset(Clock.systemUTC(), Duration.ofDays(40))))
                .table(orders)
                .log();

        if (ALLOWS_MAINTENANCE) {
            rewrite.commit("OPTIMIZE").snapshot().checkpoint();
            Vacuum.plan(later).apply();
            later.planCleanup().apply();
            assertThat(old).doesNotExist();
            assertThat(log.earliestVersion()).isEqualTo(2);
            assertThat(paths(log)).containsExactly("b");
        } else {
            assertThatThrownBy(() -> rewrite.commit("OPTIMIZE")).hasMessageContaining("rewrites");
            assertThatThrownBy(() -> Vacuum.plan(later)).hasMessageContaining("does not allow VACUUM");
            assertThat(later.planCleanup().getSkipReason().orElseThrow()).contains("catalog");
        }
        assertThatThrownBy(() -> Repair.plan(log)).hasMessageContaining("does not allow REPAIR");
    }

    @Test
    void aFullBacklogIsPublishedAndAnUnpublishedChecksumIsNoLostCommit() throws IOException {
        DeltaLog log = createOrders();
        proxy.intercept((request, proceed) -> request.reportsPublishing() ? new Answer(403, "") : proceed.get());
        IntStream.rangeClosed(1, 9).forEach(version -> append(log, "f" + version));
        Path published = Path.of(log.getLogPath().toUri()).resolve("00000000000000000009.json");
        Files.delete(published);
        assertThat(DeltaLog.forTable(new Configuration(false), log.getTableRoot())
                        .snapshot()
                        .getVersion())
                .isEqualTo(8);
        assertThat(LogVerification.of(DeltaLog.forTable(new Configuration(false), log.getTableRoot()))
                        .getProblems())
                .isEmpty();
        append(log, "f10");
        proxy.behave();

        assertThat(append(log, "f11").getVersion()).isEqualTo(11);
        assertThat(published).exists();
        assertThat(loadOrders().at("/commits")).isEmpty();
    }

    @Test
    void aNameIsTakenOnce() {
        StagedTable late = unity.stageTable(orders);
        createOrders();

        assertThatThrownBy(() -> late.create(SCHEMA).commit("CREATE TABLE"))
                .isNotInstanceOf(CommitOutcomeUnknownException.class)
                .hasMessageContaining("already exists");
        assertThatThrownBy(() -> unity.stageTable(orders)).hasMessageContaining("already exists");
        assertThat(Path.of(late.getLocation().toUri()).resolve("_delta_log")).isEmptyDirectory();
    }

    @Test
    void aDroppedOrRecreatedTableIsNoticed() {
        DeltaLog log = createOrders();
        Transaction stale = log.snapshot().newTransaction().add(file("a"));
        administer("DELETE", "/tables/" + orders, "");
        assertThatThrownBy(log::snapshot)
                .isInstanceOf(TableNotFoundException.class)
                .hasMessageContaining(orders);

        DeltaLog recreated = createOrders();
        assertThatThrownBy(() -> stale.commit("WRITE"))
                .isInstanceOf(TableNotFoundException.class)
                .hasMessageContaining("recreated");
        assertThat(paths(recreated)).isEmpty();
    }

    @Test
    void aNameStaysTextInAUrl() {
        unity.stageTable(" " + catalog + " . `sales` .`my-orders` ")
                .create(SCHEMA)
                .commit("CREATE TABLE");
        assertThat(unity.table(catalog + ".sales.my-orders").isManaged()).isTrue();
        assertThatThrownBy(() -> unity.table(catalog + ".sales.`50% ?a#b+c/ü```"))
                .isInstanceOf(DeltaLogException.class);
        assertThat(proxy.requests.get(proxy.requests.size() - 1).target())
                .endsWith("/tables/50%25%20%3Fa%23b%2Bc%2F%C3%BC%60");
        for (String wrong :
                List.of("", "orders", "sales.orders", "a.b.c.d", "a..c", "a.b.`c", "s3://b/x.y.z", "a.`..`.c")) {
            assertThatThrownBy(() -> unity.table(wrong))
                    .isInstanceOf(DeltaLogException.class)
                    .hasMessageContaining("table's name");
        }
    }

    @Test
    void aTokenOrAUrlMayBePasted() {
        createOrders();
        for (String pasted : List.of(" %s\r\n", "\uFEFF%s\n\n", "Bearer %s", "\"%s\"\n", "'bearer %s'", "%s\u00A0")) {
            assertThat(unity.withToken(pasted.formatted(TOKEN)).table(orders).isManaged())
                    .isTrue();
        }
        for (String ending : List.of("/", " ", "/api/2.1/unity-catalog", "/api/2.1/unity-catalog/delta/v1/")) {
            assertThat(UnityCatalog.at(new Configuration(false), proxy.url() + ending)
                            .withToken(TOKEN)
                            .table(orders)
                            .isManaged())
                    .isTrue();
        }
    }
}
