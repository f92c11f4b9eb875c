package dev.deltalog.runtime.internal.protocol;

import static dev.deltalog.runtime.internal.protocol.PropertySpec.property;
import static dev.deltalog.runtime.internal.protocol.PropertyType.COLUMNS;
import static dev.deltalog.runtime.internal.protocol.PropertyType.FLAG;
import static dev.deltalog.runtime.internal.protocol.PropertyType.INTERVAL;
import static dev.deltalog.runtime.internal.protocol.PropertyType.LONG;
import static dev.deltalog.runtime.internal.protocol.PropertyType.TEXT;
import static dev.deltalog.runtime.internal.protocol.PropertyType.intFrom;
import static dev.deltalog.runtime.internal.protocol.PropertyType.oneOf;
import static dev.deltalog.runtime.internal.protocol.PropertyType.someOf;

import dev.deltalog.model.Metadata;
import dev.deltalog.model.StringMap;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The registry of table properties. The typed getters, the checks of a commit and the table in the manual all come from
 * these entries. A key that ends with a dot stands for a family of properties, such as the check constraints.
 */
@SuppressWarnings("ImmutableEnumChecker") // No entry changes after it is made.
public enum TableProperty {
    APPEND_ONLY(property("appendOnly", FLAG).byDefault("false").turnsOn(Feature.APPEND_ONLY)),
    AUTO_COMPACT(property("autoOptimize.autoCompact", FLAG)),
    AUTO_OPTIMIZE(property("autoOptimize", FLAG)),
    AUTO_OPTIMIZE_WRITE(property("autoOptimize.optimizeWrite", FLAG)),
    CAST_ICEBERG_TIME_TYPE(property("castIcebergTimeType", FLAG).byDefault("false")),
    CHECKPOINT_INTERVAL(property("checkpointInterval", intFrom(1)).byDefault("10")),
    CHECKPOINT_POLICY(property("checkpointPolicy", oneOf("classic", "v2"))
            .byDefault("classic")
            .turnsOn(Feature.V2_CHECKPOINT)),
    CHECKPOINT_PROTECTION_VERSION(
            property("requireCheckpointProtectionBeforeVersion", new PropertyType.WholeNumber(0, Long.MAX_VALUE))
                    .byDefault("0")),
    CHECKPOINT_RETENTION(property("checkpointRetentionDuration", INTERVAL).byDefault("interval 2 days")),
    CHECKPOINT_STATS_AS_JSON(property("checkpoint.writeStatsAsJson", FLAG).byDefault("true")),
    CHECKPOINT_STATS_AS_STRUCT(property("checkpoint.writeStatsAsStruct", FLAG).byDefault("false")),
    COLUMN_MAPPING_MAX_ID(property("columnMapping.maxColumnId", LONG).byDefault("0")),
    COLUMN_MAPPING_MODE(property("columnMapping.mode", oneOf("none", "name", "id"))
            .byDefault("none")
            .turnsOn(Feature.COLUMN_MAPPING)),
    CONSTRAINTS(property("constraints.", TEXT).turnsOn(Feature.CHECK_CONSTRAINTS)),
    COORDINATED_COMMITS(property("coordinatedCommits.", TEXT).turnsOnRefused("coordinatedCommits-preview")),
    DATA_SKIPPING_NUM_INDEXED_COLS(
            property("dataSkippingNumIndexedCols", intFrom(-1)).byDefault("32")),
    DATA_SKIPPING_STATS_COLUMNS(property("dataSkippingStatsColumns", COLUMNS)),
    DATA_SKIPPING_STRING_PREFIX_LENGTH(
            property("dataSkippingStringPrefixLength", intFrom(0)).byDefault("32")),
    DELETED_FILE_RETENTION(property("deletedFileRetentionDuration", INTERVAL).byDefault("interval 1 week")),
    DROP_FEATURE_RETENTION(
            property("dropFeatureTruncateHistory.retentionDuration", INTERVAL).byDefault("interval 24 hours")),
    ENABLE_CHANGE_DATA_FEED(property("enableChangeDataFeed", FLAG)
            .formerly("enableChangeDataCapture")
            .byDefault("false")
            .turnsOn(Feature.CHANGE_DATA_FEED)),
    ENABLE_DELETION_VECTORS(
            property("enableDeletionVectors", FLAG).byDefault("false").turnsOn(Feature.DELETION_VECTORS)),
    ENABLE_EXPIRED_LOG_CLEANUP(property("enableExpiredLogCleanup", FLAG).byDefault("true")),
    ENABLE_FULL_RETENTION_ROLLBACK(property("enableFullRetentionRollback", FLAG).byDefault("true")),
    ENABLE_ICEBERG_COMPAT_V1(property("enableIcebergCompatV1", FLAG)
            .byDefault("false")
            .turnsOn(Feature.ICEBERG_COMPAT_V1)
            .implies("columnMapping.mode", "name")),
    ENABLE_ICEBERG_COMPAT_V2(property("enableIcebergCompatV2", FLAG)
            .byDefault("false")
            .turnsOn(Feature.ICEBERG_COMPAT_V2)
            .implies("columnMapping.mode", "name")),
    ENABLE_ICEBERG_COMPAT_V3(property("enableIcebergCompatV3", FLAG)
            .byDefault("false")
            .turnsOn(Feature.ICEBERG_COMPAT_V3)
            .implies("columnMapping.mode", "name")
            .implies("enableRowTracking", "true")),
    ENABLE_ICEBERG_WRITER_COMPAT_V1(property("enableIcebergWriterCompatV1", FLAG)
            .byDefault("false")
            .turnsOn(Feature.ICEBERG_WRITER_COMPAT_V1)
            .implies("columnMapping.mode", "id")
            .implies("enableIcebergCompatV2", "true")),
    ENABLE_ICEBERG_WRITER_COMPAT_V3(property("enableIcebergWriterCompatV3", FLAG)
            .byDefault("false")
            .turnsOn(Feature.ICEBERG_WRITER_COMPAT_V3)
            .implies("columnMapping.mode", "id")
            .implies("enableIcebergCompatV3", "true")
            .implies("enableRowTracking", "true")),
    ENABLE_IN_COMMIT_TIMESTAMPS(property("enableInCommitTimestamps", FLAG)
            .formerly("enableInCommitTimestamps-preview")
            .byDefault("false")
            .turnsOn(Feature.IN_COMMIT_TIMESTAMP)),
    ENABLE_MATERIALIZE_PARTITION_COLUMNS(property("enableMaterializePartitionColumnsFeature", FLAG)
            .byDefault("false")
            .turnsOn(Feature.MATERIALIZE_PARTITION_COLUMNS)),
    ENABLE_ROW_TRACKING(property("enableRowTracking", FLAG).byDefault("false").turnsOn(Feature.ROW_TRACKING)),
    ENABLE_TYPE_WIDENING(property("enableTypeWidening", FLAG).byDefault("false").turnsOn(Feature.TYPE_WIDENING)),
    ENABLE_VARIANT_SHREDDING(
            property("enableVariantShredding", FLAG).byDefault("false").turnsOn(Feature.VARIANT_SHREDDING)),
    FEATURE_REQUESTS(property("feature.", oneOf("supported", "enabled")).onlyAsksForProtocol()),
    IGNORE_ICEBERG_BUCKET_PARTITION(
            property("ignoreIcebergBucketPartition", FLAG).byDefault("false")),
    IGNORE_PROTOCOL_DEFAULTS(property("ignoreProtocolDefaults", FLAG).onlyAsksForProtocol()),
    IN_COMMIT_TIMESTAMP_ENABLEMENT_TIMESTAMP(property("inCommitTimestampEnablementTimestamp", LONG)
            .formerly("inCommitTimestampEnablementTimestamp-preview")),
    IN_COMMIT_TIMESTAMP_ENABLEMENT_VERSION(property("inCommitTimestampEnablementVersion", LONG)
            .formerly("inCommitTimestampEnablementVersion-preview")),
    ISOLATION_LEVEL(property("isolationLevel", oneOf("Serializable", "WriteSerializable", "SnapshotIsolation"))
            .byDefault("Serializable")),
    LOG_RETENTION(property("logRetentionDuration", INTERVAL).byDefault("interval 30 days")),
    MATERIALIZED_ROW_COMMIT_VERSION_COLUMN(property("rowTracking.materializedRowCommitVersionColumnName", TEXT)),
    MATERIALIZED_ROW_ID_COLUMN(property("rowTracking.materializedRowIdColumnName", TEXT)),
    MIN_READER_VERSION(property("minReaderVersion", intFrom(1)).onlyAsksForProtocol()),
    MIN_WRITER_VERSION(property("minWriterVersion", intFrom(1)).onlyAsksForProtocol()),
    PARQUET_COMPRESSION_CODEC(property(
                    "parquet.compression.codec",
                    oneOf("snappy", "zstd", "gzip", "lz4", "lz4_raw", "uncompressed", "none"))
            .byDefault("snappy")),
    PARQUET_FORMAT_VERSION(
            property("parquet.format.version", new PropertyType.FormatVersion()).byDefault("1.0.0")),
    RANDOMIZE_FILE_PREFIXES(property("randomizeFilePrefixes", FLAG).byDefault("false")),
    RANDOM_PREFIX_LENGTH(property("randomPrefixLength", intFrom(1)).byDefault("2")),
    REDIRECT_READER_WRITER(
            property("redirectReaderWriter-preview", TEXT).turnsOnRefused("redirectReaderWriter-preview")),
    REDIRECT_WRITER_ONLY(property("redirectWriterOnly-preview", TEXT).turnsOnRefused("redirectWriterOnly-preview")),
    ROW_TRACKING_SUSPENDED(property("rowTrackingSuspended", FLAG).byDefault("false")),
    SAMPLE_RETENTION(property("sampleRetentionDuration", INTERVAL).byDefault("interval 7 days")),
    SET_TRANSACTION_RETENTION(property("setTransactionRetentionDuration", INTERVAL)),
    SYMLINK_MANIFEST(
            property("compatibility.symlinkFormatManifest.enabled", FLAG).byDefault("false")),
    UNIVERSAL_FORMATS(property("universalFormat.enabledFormats", someOf("iceberg", "hudi"))),
    UNIVERSAL_FORMAT_ATOMIC_CONVERSION(
            property("universalFormat.iceberg.atomicConversion.supported", FLAG).byDefault("false")),
    UNIVERSAL_FORMAT_CONFIG(property("universalFormat.config.", TEXT)),
    WRITE_PARTITION_COLUMNS_TO_PARQUET(property("writePartitionColumnsToParquet", FLAG));

    private final PropertySpec spec;

    TableProperty(PropertySpec spec) {
        this.spec = spec;
    }

    /** The property that has this key or had it, in any case. */
    public static Optional<TableProperty> withKey(String key) {
        return Stream.of(values())
                .filter(property -> property.hasKey(key)
                        || key.equalsIgnoreCase(property.spec.key)
                        || key.equalsIgnoreCase(property.spec.formerKey))
                .findFirst();
    }

    /** Delta Spark defaults to the struct form, so a table that turns only the JSON form off relies on that. */
    public static boolean writesStatsAsStruct(Metadata metadata) {
        return CHECKPOINT_STATS_AS_STRUCT.isSet(metadata)
                ? CHECKPOINT_STATS_AS_STRUCT.isTrue(metadata)
                : !writesStatsAsJson(metadata);
    }

    /** A malformed value counts as the default, so that it cannot cost a checkpoint its statistics. */
    public static boolean writesStatsAsJson(Metadata metadata) {
        return CHECKPOINT_STATS_AS_JSON.isTrue(CHECKPOINT_STATS_AS_JSON.orDefault(metadata));
    }

    /** Fails if the metadata gives the property a malformed value. */
    public void check(Metadata metadata) {
        entries(metadata).forEach((key, text) -> PropertyType.read(spec.type, key, text));
    }

    /** The key, which starts with {@code delta.}. */
    public String key() {
        return spec.key;
    }

    public PropertyType type() {
        return spec.type;
    }

    /** Whether the metadata sets the property, or a member of the family. */
    public boolean isSet(Metadata metadata) {
        return !entries(metadata).isEmpty();
    }

    /** Whether the value is true. A malformed one is not, so that it cannot stop work that has nothing to do with it. */
    public boolean isTrue(Metadata metadata) {
        return isValid(metadata) && text(metadata).equals(Optional.of("true"));
    }

    public boolean isValid(Metadata metadata) {
        for (String text : entries(metadata).values()) {
            if (spec.type.parse(text) == null) {
                return false;
            }
        }
        return true;
    }

    /** The metadata as it is, or without this property if that is malformed, so that reading it gives the default. */
    public Metadata orDefault(Metadata metadata) {
        return isValid(metadata) ? metadata : unset(metadata);
    }

    /** The feature that the property would turn on, if this library refuses that feature. */
    public Optional<String> refusedFeature() {
        return Optional.ofNullable(spec.refusedFeature);
    }

    /** The values that other properties get, by their keys, when this one is turned on and they are not set. */
    public Map<String, String> implied() {
        return spec.implied;
    }

    /** The key that all engines read, for any spelling of it that {@link #withKey} accepts. */
    public String spellKey(String key) {
        return spec.isFamily() ? spec.key + key.substring(spec.key.length()) : spec.key;
    }

    /** The text that all engines read as the same value. Malformed text stays as it is. */
    public String spellValue(String text) {
        Object value = spec.type.parse(text);
        return value instanceof Duration duration
                ? Intervals.spell(text, duration)
                : String.valueOf(value == null ? text : value);
    }

    public Optional<String> text(Metadata metadata) {
        return value(metadata, String.class);
    }

    public Optional<Long> number(Metadata metadata) {
        return value(metadata, Long.class);
    }

    public Optional<Duration> duration(Metadata metadata) {
        return value(metadata, Duration.class);
    }

    /** For a family, the text of each member by the rest of its key. */
    public Map<String, String> members(Metadata metadata) {
        Map<String, String> members = new LinkedHashMap<>();
        entries(metadata).forEach((key, text) -> members.put(key.substring(spec.key.length()), text));
        return members;
    }

    /** The metadata with this value under the property's present key, and under no former one. */
    public Metadata set(Metadata metadata, Object value) {
        StringMap properties = metadata.getConfiguration().with(spec.key, value.toString());
        return metadata.withConfiguration(spec.formerKey == null ? properties : properties.without(spec.formerKey));
    }

    /** The target with just what the source has for this property, under the source's own keys. */
    public Metadata copy(Metadata source, Metadata target) {
        if (entries(source).equals(entries(target))) {
            return target;
        }
        Map<String, @Nullable String> properties =
                new LinkedHashMap<>(unset(target).getConfiguration());
        properties.putAll(entries(source));
        return target.withConfiguration(StringMap.copyOf(properties));
    }

    /** The metadata without the property, or without any member of the family. */
    public Metadata unset(Metadata metadata) {
        Map<String, @Nullable String> kept = new LinkedHashMap<>(metadata.getConfiguration());
        kept.keySet().removeIf(this::hasKey);
        return metadata.withConfiguration(StringMap.copyOf(kept));
    }

    @Override
    public String toString() {
        return spec.key;
    }

    PropertySpec spec() {
        return spec;
    }

    /** The key under which the metadata has this property. For a family, it is the key of the first member. */
    String keyIn(Metadata metadata) {
        return entries(metadata).keySet().stream().findFirst().orElse(spec.key);
    }

    /** A property turns its feature on with any value but its default. */
    boolean turnsOn(Feature feature, Metadata metadata) {
        return spec.feature == feature
                && isValid(metadata)
                && (spec.isFamily() ? isSet(metadata) : !text(metadata).equals(Optional.ofNullable(spec.defaultText)));
    }

    private <T> Optional<T> value(Metadata metadata, Class<T> type) {
        StringMap properties = metadata.getConfiguration();
        String key = spec.formerKey == null || properties.get(spec.key) != null ? spec.key : spec.formerKey;
        String text = properties.get(key) != null ? properties.get(key) : spec.defaultText;
        return text == null ? Optional.empty() : Optional.of(type.cast(PropertyType.read(spec.type, key, text)));
    }

    /** The keys of this property that have a value in the metadata, with their text. */
    private Map<String, String> entries(Metadata metadata) {
        Map<String, String> entries = new LinkedHashMap<>();
        for (Map.Entry<String, @Nullable String> entry :
                metadata.getConfiguration().entrySet()) {
            if (entry.getValue() != null && hasKey(entry.getKey())) {
                entries.put(entry.getKey(), entry.getValue());
            }
        }
        return entries;
    }

    private boolean hasKey(String key) {
        return spec.isFamily()
                ? key.regionMatches(true, 0, spec.key, 0, spec.key.length())
                : key.equals(spec.key) || key.equals(spec.formerKey);
    }
}
