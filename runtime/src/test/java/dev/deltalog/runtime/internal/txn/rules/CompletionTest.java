package dev.deltalog.runtime.internal.txn.rules;

import static dev.deltalog.model.types.PrimitiveType.DATE;
import static dev.deltalog.model.types.PrimitiveType.LONG;
import static dev.deltalog.model.types.PrimitiveType.STRING;
import static dev.deltalog.model.types.PrimitiveType.TIMESTAMP_NTZ;
import static dev.deltalog.runtime.internal.txn.rules.Edits.UPGRADE;
import static dev.deltalog.runtime.internal.txn.rules.Edits.VECTORS;
import static dev.deltalog.runtime.internal.txn.rules.Edits.clusterBy;
import static dev.deltalog.runtime.internal.txn.rules.Edits.column;
import static dev.deltalog.runtime.internal.txn.rules.Edits.disable;
import static dev.deltalog.runtime.internal.txn.rules.Edits.drop;
import static dev.deltalog.runtime.internal.txn.rules.Edits.enable;
import static dev.deltalog.runtime.internal.txn.rules.Edits.feature;
import static dev.deltalog.runtime.internal.txn.rules.Edits.give;
import static dev.deltalog.runtime.internal.txn.rules.Edits.met;
import static dev.deltalog.runtime.internal.txn.rules.Edits.partitionBy;
import static dev.deltalog.runtime.internal.txn.rules.Edits.rename;
import static dev.deltalog.runtime.internal.txn.rules.Edits.schema;
import static dev.deltalog.runtime.internal.txn.rules.Edits.set;
import static dev.deltalog.runtime.internal.txn.rules.Edits.unset;
import static dev.deltalog.runtime.internal.txn.rules.Samples.COLUMNS;
import static dev.deltalog.runtime.internal.txn.rules.Samples.FILE;
import static dev.deltalog.runtime.internal.txn.rules.Samples.field;
import static dev.deltalog.runtime.internal.txn.rules.Samples.inPartition;
import static dev.deltalog.runtime.internal.txn.rules.Samples.json;
import static dev.deltalog.runtime.internal.txn.rules.Samples.protocol;
import static dev.deltalog.runtime.internal.txn.rules.Samples.struct;
import static dev.deltalog.runtime.internal.txn.rules.Samples.type;
import static dev.deltalog.runtime.internal.txn.rules.Samples.uncounted;
import static dev.deltalog.runtime.internal.txn.rules.Samples.without;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.types.ArrayType;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.MapType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.runtime.InvalidCommitException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a commit fills in or respells for its caller. */
class CompletionTest {
    private TestTable table;

    @BeforeEach
    void chooseTable(@TempDir Path root) {
        table = new TestTable(root);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            DELTA.APPENDONLY                 | ' True '          | delta.appendOnly                 | true
            delta.checkpointpolicy           | V2                | delta.checkpointPolicy           | v2
            delta.checkpointInterval         | +007              | delta.checkpointInterval         | 7
            delta.enableChangeDataCapture    | TRUE              | delta.enableChangeDataFeed       | true
            delta.logRetentionDuration       | 30 DAYS           | delta.logRetentionDuration       | interval 30 days
            delta.logRetentionDuration       | 1 week 12 hours   | delta.logRetentionDuration       | interval 180 hours
            delta.sampleRetentionDuration    | 1.5 seconds       | delta.sampleRetentionDuration    | interval 1500 milliseconds
            delta.isolationLevel             | SERIALIZABLE      | delta.isolationLevel             | Serializable
            Delta.Constraints.positive       | N > 0             | delta.constraints.positive       | N > 0
            Owner                            | ' TRUE '          | Owner                            | ' TRUE '
            """)
    void aPropertyIsStoredInOneSpelling(String key, String value, String storedKey, String storedValue) {
        assertThat(table.accepts(set(key, value)).properties()).containsExactly(entry(storedKey, storedValue));
        assertThat(table.accepts(unset(key)).properties()).isEmpty();
    }

    @Test
    void anotherWritersSpellingStaysUntilThePropertyIsSetOrRemoved() {
        table.createdElsewhere(
                protocol(1, 4), COLUMNS, "delta.enableChangeDataCapture", "TRUE", "delta.APPENDONLY", "False");

        assertThat(table.accepts(set("owner", "me")).properties())
                .containsEntry("delta.enableChangeDataCapture", "TRUE");
        assertThat(table.accepts(disable("ChangeDataFeed"), unset("delta.appendOnly"), unset("OWNER"))
                        .properties())
                .containsOnly(entry("delta.enableChangeDataFeed", "false"), entry("owner", "me"));
    }

    @Test
    void anUnknownPropertyIsKeptAndTheNearestKeyIsNamed() {
        assertThat(table.commit(set("delta.enableCDF", "true")).getWarnings())
                .singleElement()
                .asString()
                .contains("nearest known key is delta.enableChangeDataFeed");
        assertThat(table.properties()).containsOnlyKeys("delta.enableCDF");
    }

    @Test
    void aRemoveByPathAloneIsCompletedFromTheLiveFile() {
        AddFile live = without(1).withPartitionValues(StringMap.of("n", "7"));
        table.accepts(VECTORS, enable("RowTracking"), partitionBy("n"), give(live));

        table.accepts(give(RemoveFile.builder().path("a").dataChange(true).build()));

        RemoveFile remove = table.written(RemoveFile.class).get(0);
        assertThat(remove.getDeletionTimestamp()).isPresent();
        assertThat(remove.getSize()).contains(live.getSize());
        assertThat(remove.getPartitionValues()).isEqualTo(live.getPartitionValues());
        assertThat(remove.getDeletionVector()).isEqualTo(live.getDeletionVector());
        assertThat(remove.getBaseRowId()).contains(0L);
        assertThat(remove.isExtendedFileMetadata()).isTrue();
        assertThat(table.snapshot().files()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            integer       | 1e2                       | 100
            long          | +7                        | 7
            boolean       | TRUE                      | true
            decimal(5,2)  | 1.5                       | 1.50
            double        | 1e2                       | 100.0
            double        | NaN                       | NaN
            date          | 2024-1-5                  | 2024-01-05
            timestamp     | 2024-01-05T10:00:00+02:00 | 2024-01-05T08:00:00.000000Z
            timestamp     | 2024-01-05T10:00:00       | 2024-01-05 10:00:00
            timestamp     | 2024-01-05 10:00:00.5     | 2024-01-05 10:00:00.5
            timestamp_ntz | 2024-01-05T10:00:00       | 2024-01-05 10:00:00
            string        | ' 1e2 '                   | ' 1e2 '
            integer       | ''                        |
            """)
    void aPartitionValueIsRespelled(String type, String given, String stored) {
        table.accepts(column("p", type(type)), partitionBy("p"), give(inPartition("p", given)));

        assertThat(table.written(AddFile.class).get(0).getPartitionValues()).isEqualTo(StringMap.of("p", stored));
    }

    @Test
    void nestedIcebergIdsAreAssignedOnceAndNeverReused() {
        DataType nested = MapType.of(STRING, ArrayType.of(LONG), true);
        table.accepts(schema(field("id", LONG), field("m", nested)), enable("IcebergCompatV2"));
        String physical = table.columnNamed("m").physicalName();
        JsonValue ids = JsonValue.parse(
                json("{'m.key':3,'m.value':4,'m.value.element':5}").replace("m.", physical + "."));
        assertThat(nestedIds("m")).isEqualTo(ids);

        table.accepts(schema(field("m", nested), field("id", LONG))).accepts(rename("m", "renamed"), column("x", LONG));
        assertThat(nestedIds("renamed")).isEqualTo(ids);
        assertThat(table.columnNamed("x").columnId()).contains(6L);

        table.accepts(drop("renamed")).accepts(column("list", ArrayType.of(LONG)));
        assertThat(nestedIds("list").asObject().orElseThrow().asMap().values()).containsExactly(JsonValue.of(8));
        assertThat(table.properties()).containsEntry("delta.columnMapping.maxColumnId", "8");
    }

    @ParameterizedTest
    @CsvSource({"IcebergWriterCompatV1, icebergCompatV2", "IcebergWriterCompatV3, icebergCompatV3"})
    void icebergWriterCompatibilityBringsWhatItNeeds(String property, String base) {
        table.accepts(enable(property)).accepts(column("list", ArrayType.of(LONG)), give(FILE), met(base));

        assertThat(table.snapshot().getFeatures().isActive(base)).isTrue();
        assertThat(table.properties()).containsEntry("delta.columnMapping.mode", "id");
        assertThat(table.snapshot().getSchema().toPhysical().fieldNames())
                .containsExactly("col-1", "col-2", "col-3", "col-4");
        assertThat(nestedIds("list")).hasToString(json("{'col-4.element':5}"));
    }

    @Test
    void strayMappingKeysAreStrippedAtEveryDepth() {
        StructField inner = field("a", LONG, "{'comment':'kept'}");
        table.accepts(
                schema(field("x", ArrayType.of(struct(inner.withColumnMapping(2, "col-2"))))
                        .withColumnMapping(1, "col-1")),
                set("delta.columnMapping.maxColumnId", "2"));
        table.accepts(column(field("y", LONG).withColumnMapping(3, "col-3")));

        assertThat(table.snapshot().getSchema())
                .isEqualTo(struct(field("x", ArrayType.of(struct(inner))), field("y", LONG)));
        assertThat(table.properties()).isEmpty();
    }

    @Test
    void clusterByNamesColumnsOfTheFinalSchema() {
        table.accepts().accepts(clusterBy("N", "x.`a.b`"), column("x", struct(field("a.b", DATE))));
        assertThat(table.snapshot().getFeatures().isSupported("clustering")).isTrue();
        assertThat(clustering()).contains(json("[['n'],['x','a.b']]"));

        assertThatThrownBy(() -> table.commit(clusterBy("idd")))
                .isInstanceOf(InvalidCommitException.class)
                .hasMessageContaining("idd");

        table.accepts(clusterBy(), give(uncounted("a")));
        assertThat(clustering()).contains(json("'clusteringColumns':[]"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"geometry(OGC:CRS84)", "geography(OGC:CRS84, spherical)"})
    void aGeospatialColumnNeedsItsFeature(String type) {
        table.accepts().refuses("feature-supported", column("x", ArrayType.of(type(type))));

        table.accepts(column("x", ArrayType.of(type(type))), UPGRADE, give(FILE))
                .snapshot()
                .checkpoint();

        assertThat(table.snapshot().getProtocol().getReaderFeatures()).contains(List.of("geospatial"));
    }

    @Test
    void anIntervalIsStoredUnderItsCanonicalName() {
        table.warns("interval-types", column("p", type("interval month")), partitionBy("p"));

        assertThat(table.columnNamed("p").getType()).hasToString("interval year to month");
        table.refuses("partition-value", give(inPartition("p", "18")));
        table.accepts(give(inPartition("p", "INTERVAL '1-6' YEAR TO MONTH")))
                .snapshot()
                .checkpoint();
    }

    @Test
    void aUserDefinedTypeIsKeptAndNeedsTheFeaturesOfItsStoredType() {
        DataType userDefined = type("{'type':'udt','class':'org.example.Moment','sqlType':'timestamp_ntz'}");

        table.accepts(column("x", userDefined), give(FILE));

        assertThat(table.columnNamed("x").getType()).isEqualTo(userDefined);
        assertThat(table.snapshot().getFeatures().isSupported("timestampNtz")).isTrue();
    }

    @Test
    void theOldNameOfTimestampNtzIsUnderstood() {
        List<String> alias = List.of("timestampWithoutTimezone");
        table.createdElsewhere(protocol(3, 7).withReaderFeatures(alias).withWriterFeatures(alias), COLUMNS);

        table.accepts(column("x", TIMESTAMP_NTZ), UPGRADE, give(FILE));

        assertThat(table.written(Protocol.class)).isEmpty();
    }

    @Test
    void theOldNameOfTimestampNtzIsNeverWritten() {
        table.accepts(feature("timestampWithoutTimezone"));

        assertThat(table.snapshot().getProtocol().getReaderFeatures()).contains(List.of("timestampNtz"));
    }

    private JsonValue nestedIds(String column) {
        return table.columnNamed(column)
                .getMetadata()
                .get("delta.columnMapping.nested.ids")
                .orElseThrow();
    }

    private String clustering() {
        return table.snapshot().getDomainMetadata().get("delta.clustering").getConfiguration();
    }
}
