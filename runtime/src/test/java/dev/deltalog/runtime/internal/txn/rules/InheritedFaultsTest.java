package dev.deltalog.runtime.internal.txn.rules;

import static dev.deltalog.model.types.PrimitiveType.BOOLEAN;
import static dev.deltalog.model.types.PrimitiveType.DOUBLE;
import static dev.deltalog.model.types.PrimitiveType.INTEGER;
import static dev.deltalog.model.types.PrimitiveType.LONG;
import static dev.deltalog.model.types.PrimitiveType.TIMESTAMP_NTZ;
import static dev.deltalog.runtime.internal.txn.rules.Edits.MAPPED;
import static dev.deltalog.runtime.internal.txn.rules.Edits.all;
import static dev.deltalog.runtime.internal.txn.rules.Edits.column;
import static dev.deltalog.runtime.internal.txn.rules.Edits.drop;
import static dev.deltalog.runtime.internal.txn.rules.Edits.give;
import static dev.deltalog.runtime.internal.txn.rules.Edits.met;
import static dev.deltalog.runtime.internal.txn.rules.Edits.rename;
import static dev.deltalog.runtime.internal.txn.rules.Edits.set;
import static dev.deltalog.runtime.internal.txn.rules.Edits.unset;
import static dev.deltalog.runtime.internal.txn.rules.Samples.COLUMNS;
import static dev.deltalog.runtime.internal.txn.rules.Samples.FILE;
import static dev.deltalog.runtime.internal.txn.rules.Samples.field;
import static dev.deltalog.runtime.internal.txn.rules.Samples.generated;
import static dev.deltalog.runtime.internal.txn.rules.Samples.notNull;
import static dev.deltalog.runtime.internal.txn.rules.Samples.protocol;
import static dev.deltalog.runtime.internal.txn.rules.Samples.struct;
import static dev.deltalog.runtime.internal.txn.rules.Samples.type;
import static dev.deltalog.runtime.internal.txn.rules.Samples.withDefault;
import static dev.deltalog.runtime.internal.txn.rules.Samples.withInvariant;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.SetTransaction;
import dev.deltalog.model.types.ArrayType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Only what a commit changes is judged, so a table that another writer left odd stays writable. */
class InheritedFaultsTest {
    private static final Edit APPEND = all(
            give(FILE),
            met("invariants", "checkConstraints", "generatedColumns", "identityColumns", "allowColumnDefaults"));

    private TestTable table;

    @BeforeEach
    void chooseTable(@TempDir Path root) {
        table = new TestTable(root);
    }

    static Stream<StructField> oddColumns() {
        return Stream.of(
                field("odd", type("uuid")),
                field("odd", type("varchar(3)")),
                field("odd", type("interval day")),
                field("odd", TIMESTAMP_NTZ),
                field("odd", ArrayType.of(struct(notNull("a", LONG)))),
                field("odd", struct(field("a b", LONG))),
                field("odd", LONG, "{'delta.invariants':'no JSON'}"),
                field("odd", INTEGER, "{'delta.identity.start':1}"),
                field("odd", LONG, "{'__COLLATIONS':7}"),
                field("odd", LONG, "{'delta.typeChanges':7}"),
                field("odd", LONG, "{'tags':[1,'a']}"),
                withInvariant("odd", LONG, "odd > absent"),
                withDefault("odd", LONG, "id"),
                generated("odd", DOUBLE, "rand() + absent"));
    }

    @ParameterizedTest
    @MethodSource("oddColumns")
    void anOddColumnStopsNothingAndCanBeRenamedOrDropped(StructField odd) {
        table.createdElsewhere(protocol(2, 6), COLUMNS.add(odd));

        staysWritable();
        table.accepts(MAPPED).accepts(rename("odd", "renamed")).accepts(drop("renamed"));
    }

    static Stream<String> propertyKeys() {
        return Stream.of(TableProperty.values())
                .filter(property -> property != TableProperty.COLUMN_MAPPING_MODE)
                .map(TableProperty::key)
                .map(key -> key.endsWith(".") ? key + "x" : key);
    }

    @ParameterizedTest
    @MethodSource("propertyKeys")
    void aMalformedPropertyStopsNothingAndCanBeRemoved(String key) {
        table.createdElsewhere(protocol(2, 6), COLUMNS, key, "?");

        staysWritable();
        table.accepts(unset(key));
    }

    @Test
    void aMalformedMappingModeMustBeMendedFirstBecauseItDecidesWhatFilesHold() {
        table.createdElsewhere(protocol(2, 6), COLUMNS, "delta.columnMapping.mode", "?");

        assertThatThrownBy(() -> table.commit(APPEND)).hasMessageContaining("delta.columnMapping.mode is '?'");
        table.accepts(MAPPED).accepts(APPEND);
    }

    @Test
    void aMalformedRetentionExpiresNothing() {
        table.createdElsewhere(
                protocol(1, 2),
                COLUMNS,
                "delta.deletedFileRetentionDuration",
                "1 year",
                "delta.setTransactionRetentionDuration",
                "1 year");
        table.accepts(APPEND)
                .accepts(give(
                        FILE.remove(1L),
                        SetTransaction.builder()
                                .appId("app")
                                .version(1)
                                .lastUpdated(1)
                                .build()));

        table.snapshot().checkpoint();

        assertThat(table.snapshot().tombstones()).hasSize(1);
        assertThat(table.snapshot().getTransactions()).containsOnlyKeys("app");
    }

    @Test
    void anIneligibleStatisticsColumnCanBeRenamed() {
        table.createdElsewhere(protocol(2, 6), COLUMNS.add("odd", BOOLEAN), "delta.dataSkippingStatsColumns", "ODD");

        table.accepts(MAPPED).accepts(rename("odd", "renamed"));

        assertThat(table.properties()).containsEntry("delta.dataSkippingStatsColumns", "renamed");
    }

    @Test
    void aStoredRequestForAFeatureRaisesNoProtocol() {
        table.createdElsewhere(
                protocol(1, 2), COLUMNS, "delta.feature.deletionVectors", "supported", "delta.minWriterVersion", "5");

        table.accepts(set("owner", "me"));

        assertThat(table.snapshot().getProtocol()).isEqualTo(protocol(1, 2));
    }

    @Test
    void aSecondFaultOfTheSameKindIsStillRefused() {
        StructField odd = field("odd", ArrayType.of(struct(notNull("a", LONG))));
        table.createdElsewhere(protocol(2, 6), COLUMNS.add(odd), "delta.checkpointInterval", "0")
                .accepts(MAPPED);

        table.refuses("not-null-in-collection", rename("odd", "renamed"), column(odd));
        table.refuses("property-value", set("delta.checkpointInterval", "-1"));
    }

    private void staysWritable() {
        table.accepts(APPEND).accepts(set("owner", "me")).accepts(column("x", LONG));
        table.snapshot().checkpoint();
        assertThat(table.snapshot().files()).hasSize(1);
    }
}
