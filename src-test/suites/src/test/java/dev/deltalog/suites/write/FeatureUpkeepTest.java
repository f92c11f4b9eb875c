package dev.deltalog.suites.write;

import static dev.deltalog.runtime.TableFixture.SCHEMA;
import static dev.deltalog.runtime.TableFixture.deleteRows;
import static dev.deltalog.runtime.TableFixture.file;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.ArrayType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.TableProperties;
import dev.deltalog.runtime.Transaction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The features that a writer must maintain, also across a lost race. */
class FeatureUpkeepTest {
    private static final long FUTURE = System.currentTimeMillis() + 3_600_000;

    @TempDir
    Path root;

    @Test
    void inCommitTimestampsRiseEvenWhenARivalsClockIsAhead() throws IOException {
        TableFixture table = TableFixture.create(root, "delta.enableInCommitTimestamps", "true");
        assertThat(table.log.snapshot().getMetadata().getConfiguration()).hasSize(1);
        Transaction ours = table.begin().add(file("ours", 1));
        table.writeRaw(1, CommitInfo.builder().inCommitTimestamp(FUTURE).build());
        Transaction onTheRivals = table.begin();
        ours.commit("WRITE");
        onTheRivals.commit("NOTHING");
        table.append("next", 1);

        assertThat(List.of(2, 3, 4))
                .map(version -> table.info(version).getInCommitTimestamp().orElseThrow())
                .containsExactly(FUTURE + 1, FUTURE + 2, FUTURE + 3);
        assertThat(table.checksum(4).orElseThrow().getInCommitTimestamp()).contains(FUTURE + 3);
    }

    @Test
    void enablingTimestampsRecordsTheVersionThatWonAndKeepsIt() throws IOException {
        TableFixture table = TableFixture.create(root);
        Transaction enable = table.begin()
                .setProperty("delta.enableInCommitTimestamps", "true")
                .upgradeProtocol();
        table.append("a", 1);
        Files.setLastModifiedTime(table.commitFile(1), FileTime.fromMillis(FUTURE));
        enable.commit("SET TBLPROPERTIES");
        table.begin()
                .updateMetadata(TableFixture.metadata("delta.enableInCommitTimestamps", "true"))
                .commit("SET");

        TableProperties properties = TableProperties.of(table.log.snapshot().getMetadata());
        assertThat(properties.getInCommitTimestampEnablementVersion()).contains(2L);
        assertThat(properties.getInCommitTimestampEnablementTimestamp()).contains(FUTURE + 1);
        assertThat(table.info(2).getInCommitTimestamp()).contains(FUTURE + 1);

        table.begin().removeProperty("delta.enableInCommitTimestamps").commit("UNSET");
        assertThat(table.log.snapshot().getMetadata().getConfiguration()).isEmpty();
        assertThat(table.info(4).getInCommitTimestamp()).isEmpty();
    }

    private static List<Long> ids(AddFile file) {
        return List.of(
                file.getBaseRowId().orElseThrow(),
                file.getDefaultRowCommitVersion().orElseThrow());
    }

    @Test
    void rowIdsAreReassignedAfterALostRaceAndKeptByAFile() {
        TableFixture table =
                TableFixture.create(root, "delta.enableRowTracking", "true", "delta.enableDeletionVectors", "true");
        Transaction ours = table.begin().add(file("b", 1)).add(file("c", 1));
        table.append("a", 1);
        ours.commit("WRITE");
        deleteRows(table.begin(), file("b", 1), 3).commit("DELETE");
        table.begin().add(table.live("a").withPath("copy").withDataChange(true)).commit("WRITE");

        assertThat(ids(table.live("a"))).containsExactly(0L, 1L);
        assertThat(ids(table.live("b"))).containsExactly(10L, 2L);
        assertThat(ids(table.live("c"))).containsExactly(20L, 2L);
        assertThat(ids(table.live("copy"))).containsExactly(30L, 4L);
        assertThat(table.log
                        .snapshot()
                        .getDomainMetadata()
                        .get("delta.rowTracking")
                        .getConfiguration())
                .isEqualTo("{\"rowIdHighWaterMark\":39}");
        assertThat(table.info(3).getTags()).containsEntry("delta.rowTracking.preserved", "true");
    }

    @Test
    void aRestoredFileGetsItsRowIdsBackAndARewriteIsFlagged() {
        TableFixture table = TableFixture.create(root, "delta.enableRowTracking", "true");
        table.append("a", 1);
        AddFile original = table.live("a");
        table.begin().remove(original.remove()).add(file("b", 1)).commit("UPDATE");
        table.begin().add(original.withDataChange(true)).commit("RESTORE");
        assertThat(table.info(2).getTags()).containsEntry("delta.rowTracking.preserved", "false");
        assertThat(table.live("a")).isEqualTo(original);
    }

    @Test
    void enablingRowTrackingNumbersTheFilesAlreadyThere() {
        TableFixture table = TableFixture.create(root);
        table.append("a", 1);
        table.begin()
                .setProperty("delta.enableRowTracking", "true")
                .upgradeProtocol()
                .commit("SET");
        assertThat(ids(table.live("a"))).containsExactly(0L, 2L);
        assertThat(table.log.snapshot().getMetadata().getConfiguration())
                .containsKeys(
                        "delta.rowTracking.materializedRowIdColumnName",
                        "delta.rowTracking.materializedRowCommitVersionColumnName");
    }

    @Test
    void aRivalThatAddsRowTrackingMakesOurRetryAssignIds() {
        TableFixture table = TableFixture.create(root);
        Transaction ours = table.begin().add(file("a", 1));
        table.begin().addFeature("rowTracking").commit("UPGRADE PROTOCOL");
        ours.commit("WRITE");
        assertThat(ids(table.live("a"))).containsExactly(0L, 2L);
    }

    @Test
    void columnMappingNamesEveryNewFieldOnceAndNeverReusesAnId() {
        TableFixture table = TableFixture.create(root, "delta.columnMapping.mode", "name");
        StructType first = table.log.snapshot().getSchema();
        String partitionKey = first.field("p").orElseThrow().physicalName();
        assertThat(partitionKey).startsWith("col-");
        assertThatThrownBy(() -> table.append("a", 1)).hasMessageContaining(partitionKey);
        table.begin()
                .add(file("a", 1).withPartitionValues(StringMap.of(partitionKey, "1")))
                .commit("WRITE");

        StructField id = first.field("id").orElseThrow();
        StructType nested = StructType.of(id.withName("old id"))
                .add("p", PrimitiveType.INTEGER)
                .add("id", ArrayType.of(StructType.of().add("x", PrimitiveType.LONG)));
        Transaction evolve = table.begin().updateSchema(nested);
        StructType promised = evolve.getMetadata().schema();
        assertThat(evolve.commit("CHANGE COLUMNS").snapshot().getSchema()).isEqualTo(promised);
        assertThat(promised.getFields())
                .map(field -> field.columnId().orElseThrow())
                .containsExactly(1L, 2L, 3L);
        assertThat(promised.getFields().get(0).physicalName()).isEqualTo(id.physicalName());

        table.begin()
                .updateSchema(StructType.of().add("p", PrimitiveType.INTEGER).add("note", PrimitiveType.STRING))
                .commit("REPLACE COLUMNS");
        assertThatThrownBy(() -> table.begin().updateSchema(first).commit("ADD COLUMNS"))
                .isInstanceOf(InvalidCommitException.class)
                .hasMessageContaining("once taken");
        StructType again = table.begin()
                .updateSchema(SCHEMA)
                .commit("ADD COLUMNS")
                .snapshot()
                .getSchema();
        assertThat(again.field("id").orElseThrow().columnId()).contains(6L);
        assertThat(again.field("id").orElseThrow().physicalName()).isNotEqualTo(id.physicalName());
    }

    @Test
    void turningMappingOnKeepsTheNamesThatOldFilesUse() {
        TableFixture table = TableFixture.create(root);
        table.append("a", 1);
        table.begin()
                .setProperty("delta.columnMapping.mode", "name")
                .upgradeProtocol()
                .commit("SET");
        assertThat(table.log.snapshot().getSchema().getFields())
                .map(StructField::physicalName)
                .containsExactly("id", "p");
        assertThat(table.log.snapshot().getMetadata().getConfiguration())
                .containsEntry("delta.columnMapping.maxColumnId", "2");
    }

    @Test
    void aWidenedTypeIsRecordedOnItsField() {
        TableFixture table = TableFixture.create(root, "delta.enableTypeWidening", "true");
        table.append("a", 1);
        table.begin()
                .updateSchema(SCHEMA.add("xs", ArrayType.of(PrimitiveType.SHORT)))
                .commit("ADD COLUMNS");
        table.begin()
                .updateSchema(SCHEMA.add("xs", ArrayType.of(PrimitiveType.INTEGER)))
                .commit("CHANGE COLUMN");
        assertThat(table.log.snapshot().getSchema().field("xs").orElseThrow().getMetadata())
                .hasToString(
                        "{\"delta.typeChanges\":[{\"fromType\":\"short\",\"toType\":\"integer\",\"fieldPath\":\"element\"}]}");
    }

    @Test
    void aColumnThatAConstraintUsesCannotGo() {
        TableFixture table = TableFixture.create(root, "delta.constraints.positive", "ID > 0");
        assertThatThrownBy(() -> table.begin()
                        .updateSchema(StructType.of().add("p", PrimitiveType.INTEGER))
                        .commit("DROP"))
                .isInstanceOf(InvalidCommitException.class)
                .hasMessageContaining("ID > 0");
    }
}
