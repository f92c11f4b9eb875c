package dev.deltalog.interop.engines.differential;

import dev.deltalog.model.types.StructType;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Draws table properties and features, among those that Delta Spark knows and that need no service. */
final class PropertySamples {
    static final List<String> FEATURES = List.of(
            "appendOnly",
            "invariants",
            "checkConstraints",
            "changeDataFeed",
            "generatedColumns",
            "columnMapping",
            "identityColumns",
            "allowColumnDefaults",
            "deletionVectors",
            "domainMetadata",
            "rowTracking",
            "timestampNtz",
            "v2Checkpoint",
            "inCommitTimestamp",
            "vacuumProtocolCheck",
            "icebergCompatV1",
            "icebergCompatV2",
            "icebergCompatV3",
            "clustering",
            "checkpointProtection",
            "typeWidening",
            "typeWidening-preview",
            "variantType",
            "variantType-preview",
            "variantShredding",
            "materializePartitionColumns",
            "noSuchFeature");

    /** Each key, after {@code delta.}, with the value that turns on something which other steps need. */
    private static final List<String> COMMON = List.of(
            "columnMapping.mode=name",
            "enableDeletionVectors=true",
            "enableChangeDataFeed=true",
            "enableRowTracking=true",
            "enableTypeWidening=true");

    /** Each key, after {@code delta.}, with its values, valid or not. */
    private static final List<String> OTHERS = """
            appendOnly=true|false|false
            autoOptimize.autoCompact=false|maybe
            checkpoint.writeStatsAsJson=true|false
            checkpoint.writeStatsAsStruct=true|false
            checkpointInterval=2|3|100|0|+4|2.0
            checkpointIntervall=5
            checkpointPolicy=v2|v2|classic
            checkpointRetentionDuration=interval 2 days|soon
            columnMapping.maxColumnId=1|99
            columnMapping.mode=name|id|id|none
            compatibility.symlinkFormatManifest.enabled=true|false
            dataSkippingNumIndexedCols=0|1|2|-1|-2
            dataSkippingStringPrefixLength=0|1|4|-1
            deletedFileRetentionDuration=interval 2 days|3 weeks|interval 1 month|60 days
            enableChangeDataCapture=true|false
            enableChangeDataFeed=true|false
            enableDeletionVectors=true|false
            enableExpiredLogCleanup=true|false
            enableIcebergCompatV1=true|false
            enableIcebergCompatV2=true|true|false
            enableIcebergCompatV3=true|false
            enableInCommitTimestamps=true|true|false
            enableMaterializePartitionColumnsFeature=true|false
            enableRowTracking=true|true|false
            enableTypeWidening=true|false
            enableVariantShredding=true|false
            feature.allowColumnDefaults=supported|enabled|true
            inCommitTimestampEnablementVersion=0|x
            isolationLevel=Serializable|WriteSerializable|SnapshotIsolation
            logRetentionDuration=interval 40 days|5 weeks 1 day|1 day|interval -1 days|30
            minReaderVersion=1|2|3|4
            minWriterVersion=2|4|5|6|7|8
            parquet.compression.codec=zstd|gzip|none|zip
            randomPrefixLength=3|0
            randomizeFilePrefixes=true|false
            requireCheckpointProtectionBeforeVersion=0|2|-1
            rowTrackingSuspended=true|false
            setTransactionRetentionDuration=interval 1 hour|1 year
            """.lines().toList();

    private PropertySamples() {}

    static Map<String, String> forNewTable(Samples samples, StructType schema) {
        Map<String, String> properties = new TreeMap<>();
        COMMON.stream().filter(line -> samples.oneIn(2)).forEach(line -> properties.putAll(property(samples, line)));
        for (int more = samples.between(0, 2); more > 0; more--) {
            properties.putAll(any(samples, schema));
        }
        return properties;
    }

    /** One property, now and then in an odd spelling. */
    static Map<String, String> any(Samples samples, StructType schema) {
        if (samples.oneIn(8)) {
            String columns =
                    samples.operands(schema, 3).stream().map(Column::toString).collect(Collectors.joining(","));
            return respelled(samples, Map.entry("delta.dataSkippingStatsColumns", columns));
        }
        return respelled(
                samples,
                property(samples, samples.pick(samples.oneIn(5) ? COMMON : OTHERS))
                        .entrySet()
                        .iterator()
                        .next());
    }

    private static Map<String, String> property(Samples samples, String line) {
        String[] keyAndValues = line.split("=", 2);
        return Map.of("delta." + keyAndValues[0], samples.pick(List.of(keyAndValues[1].split("\\|"))));
    }

    private static Map<String, String> respelled(Samples samples, Map.Entry<String, String> property) {
        String key = property.getKey();
        String value = property.getValue();
        return switch (samples.between(0, 19)) {
            case 0 -> Map.of(key.toLowerCase(Locale.ROOT), value);
            case 1 -> Map.of(key.toUpperCase(Locale.ROOT), value);
            case 2, 3 -> Map.of(key, value.toUpperCase(Locale.ROOT));
            case 4 -> Map.of(key, " " + value + " ");
            case 5 -> Map.of(key, samples.pick(List.of("", "yes", "1")));
            default -> Map.of(key, value);
        };
    }
}
