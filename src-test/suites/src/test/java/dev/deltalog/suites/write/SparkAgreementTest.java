package dev.deltalog.suites.write;

import static dev.deltalog.runtime.TableFixture.SCHEMA;
import static dev.deltalog.runtime.TableFixture.metadata;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.JsonValue;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.PartitionValues;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.TableFixture;
import dev.deltalog.runtime.Transaction;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.suites.support.LogBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Commits that must be accepted or refused as Delta Spark does, played without Spark. */
class SparkAgreementTest {
    private static final String MODE = "delta.columnMapping.mode";

    @TempDir
    Path root;

    @Test
    void aPartitionColumnThatSwapsItsNameMustBeNamedAgain() {
        TableFixture table = TableFixture.create(root, MODE, "name");
        Metadata before = table.log.snapshot().getMetadata();
        List<StructField> fields = before.schema().getFields();
        table.begin()
                .add(LogBuilder.add("a")
                        .withPartitionValues(PartitionValues.of(before).write(Map.of("p", 7))))
                .commit("WRITE");
        Metadata swapped = before.withSchemaString(
                StructType.of(fields.get(0).withName("p"), fields.get(1).withName("id"))
                        .toJson());

        assertThatThrownBy(() -> table.begin().updateMetadata(swapped).commit("RENAME COLUMN"))
                .hasMessageContaining("[p] now name other columns");
        assertThat(table.begin()
                        .updateMetadata(swapped.withPartitionColumns(List.of("id")))
                        .commit("RENAME COLUMN")
                        .snapshot()
                        .scan()
                        .filter(Expressions.parse("id = 7"))
                        .files())
                .hasSize(1);
    }

    @Test
    void aPartitionColumnFollowsItsRename() {
        TableFixture table = TableFixture.create(root);
        table.append("a", 7);
        StructType schema = table.begin()
                .setProperty(MODE, "name")
                .upgradeProtocol()
                .commit("SET TBLPROPERTIES")
                .snapshot()
                .getSchema();

        Snapshot renamed = table.begin()
                .updateSchema(StructType.of(
                        schema.getFields().get(0), schema.getFields().get(1).withName("a b")))
                .commit("RENAME COLUMN")
                .snapshot();

        assertThat(renamed.getMetadata().getPartitionColumns()).containsExactly("a b");
        assertThat(PartitionValues.of(renamed).read(table.live("a"))).isEqualTo(Map.of("a b", 7));
    }

    @Test
    void aFaultThatTheProtocolHasAlreadyDoesNotStopAnUpgrade() throws IOException {
        // Spark writes this feature without variantType, which the specification asks for.
        List<String> features = List.of("variantShredding-preview");
        TableFixture table = new TableFixture(root);
        table.writeRaw(
                0,
                Protocol.builder()
                        .minReaderVersion(3)
                        .minWriterVersion(7)
                        .readerFeatures(features)
                        .writerFeatures(features)
                        .build(),
                metadata().withId("table"));

        Snapshot upgraded = table.begin()
                .addFeature("checkConstraints")
                .commit("UPGRADE PROTOCOL")
                .snapshot();

        assertThat(upgraded.getFeatures().isSupported("checkConstraints")).isTrue();
    }

    @Test
    void aStatisticsColumnInsideAStructMayHaveAnyType() {
        TableFixture table = TableFixture.create(root);
        table.begin()
                .updateSchema(SCHEMA.add("bytes", PrimitiveType.BINARY)
                        .add("s", StructType.of().add("bytes", PrimitiveType.BINARY)))
                .setProperty("delta.dataSkippingStatsColumns", "s.bytes")
                .commit("ADD COLUMNS");

        assertThat(table.log.snapshot().getProperties().getDataSkippingStatsColumns())
                .contains("s.bytes");
        assertThatThrownBy(() -> table.begin()
                        .setProperty("delta.dataSkippingStatsColumns", "bytes")
                        .commit("SET TBLPROPERTIES"))
                .hasMessageEndingWith("[stats-columns]");
    }

    @Test
    void turningMappingOffIsNotTakenForAChangeOfPartitions() {
        TableFixture table = TableFixture.create(root, MODE, "name");
        table.begin()
                .add(TableFixture.file("a", 1)
                        .withPartitionValues(
                                PartitionValues.of(table.log.snapshot()).write(Map.of("p", 1))))
                .commit("WRITE");

        assertRefused(table.begin().removeProperty(MODE), "column-mapping-mode");
    }

    @ParameterizedTest
    @CsvSource({"delta.feature.appendOnly, true", "delta.minWriterVersion, x", "delta.ignoreProtocolDefaults, 1"})
    void aMalformedRequestForAProtocolBreaksTheRuleForValues(String key, String value) {
        TableFixture table = TableFixture.create(root);

        assertThatThrownBy(() -> table.begin().setProperty(key, value).commit("SET TBLPROPERTIES"))
                .isInstanceOf(InvalidCommitException.class)
                .hasMessageContaining(key)
                .hasMessageEndingWith("[property-value]");
    }

    @Test
    void anEmptyPartitionValueIsLoggedAsNull() {
        TableFixture table = TableFixture.create(root);

        table.begin()
                .add(TableFixture.file("a", 1).withPartitionValues(StringMap.of("p", "")))
                .commit("WRITE");

        assertThat(table.live("a").getPartitionValues()).isEqualTo(StringMap.of("p", null));
    }

    @Test
    void aPropertyWithTwoValuesIsRefusedByARule() {
        Metadata contradictory = metadata("delta.appendOnly", "true", "delta.appendonly", "false");

        assertRefused(new TableFixture(root).log.createTable(contradictory), "property-unique");
    }

    @Test
    void columnMappingExcludesSymlinkManifests() {
        TableFixture table = TableFixture.create(root, "delta.compatibility.symlinkFormatManifest.enabled", "true");

        assertRefused(table.begin().setProperty(MODE, "name").upgradeProtocol(), "mapping-without-manifests");
    }

    @Test
    void deletionVectorsAndAColumnNamedMetadataExcludeEachOtherInEitherOrder() {
        StructType withColumn = SCHEMA.add("_metadata", PrimitiveType.FLOAT);
        TableFixture table = TableFixture.create(root, "delta.enableDeletionVectors", "true");
        table.append("a", 1);
        TableFixture.deleteRows(table.begin(), table.live("a"), 0).commit("DELETE");
        assertRefused(table.begin().updateSchema(withColumn), "vector-metadata-column");

        table.begin().updateSchema(withColumn).remove(table.live("a").remove()).commit("REPLACE TABLE");
        table.append("b", 1);
        assertRefused(TableFixture.deleteRows(table.begin(), table.live("b"), 0), "vector-metadata-column");
    }

    @ParameterizedTest
    @CsvSource(
            quoteCharacter = '"',
            value = {
                "integer, 7, NULL",
                "integer, -7, 7L",
                "long, 7L, 7.0",
                "double, 1.5e3, '1.5'",
                "\"decimal(6,2)\", 1.50, 1.505",
                "string, 'a', 7",
                "binary, x'0a', x'g'",
                "boolean, TRUE, 1 = 1",
                "date, '2024-01-05', DATE '2024-01-05'",
                "timestamp, '2024-01-05T10:00:00Z', '2024-01-05'"
            })
    void aDefaultUnderIcebergIsAPlainLiteralOfItsType(String type, String accepted, String refused) {
        StructField field = StructField.of("c", DataType.fromJson('"' + type + '"'));
        Function<String, Transaction> creation = sql -> new TableFixture(root)
                .log
                .createTable(SCHEMA.add(field.withMetadata("CURRENT_DEFAULT", JsonValue.of(sql))))
                .setProperty("delta.enableIcebergCompatV3", "true");

        assertRefused(creation.apply(refused), "iceberg-v3-literal-defaults");
        assertThat(creation.apply(accepted).commit("CREATE TABLE").getVersion()).isZero();
    }

    @Test
    void turningMappingOffIsRefusedForThatAndNotForAColumnThatLooksNew() {
        TableFixture table = new TableFixture(root);
        table.log
                .createTable(StructType.of().add("id", PrimitiveType.LONG, false))
                .setProperty(MODE, "name")
                .commit("CREATE TABLE");
        table.begin()
                .add(TableFixture.file("a", 1).withPartitionValues(StringMap.of()))
                .commit("WRITE");

        assertRefused(table.begin().removeProperty(MODE), "column-mapping-mode");
    }

    private static void assertRefused(Transaction transaction, String rule) {
        assertThatThrownBy(() -> transaction.commit("CHANGE"))
                .isInstanceOf(InvalidCommitException.class)
                .hasMessageEndingWith("[" + rule + "]");
    }
}
