package dev.deltalog.runtime;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Secrets;
import dev.deltalog.model.internal.kryo.KryoValues;
import dev.deltalog.runtime.internal.protocol.NearMisses;
import dev.deltalog.runtime.internal.protocol.PropertyType;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import java.io.Serializable;
import java.time.Duration;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * A table's {@code delta.*} properties, typed and with their defaults. A malformed value fails only the getter that
 * reads it, with a {@link DeltaLogException} that names the key. A property takes effect only if the protocol supports
 * its feature: see {@link TableFeatures}.
 */
@DefaultSerializer(KryoValues.class)
public final class TableProperties implements Serializable {
    private static final long serialVersionUID = 1L;

    /** How columns are matched to those of data files. */
    public enum ColumnMappingMode {
        /** By logical name. */
        NONE,
        /** By physical name. */
        NAME,
        /** By Parquet field id. */
        ID
    }

    @JsonValue
    private final Metadata metadata;

    private TableProperties(Metadata metadata) {
        this.metadata = metadata;
    }

    /** The properties in the metadata's configuration. */
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static TableProperties of(Metadata metadata) {
        return new TableProperties(metadata);
    }

    /**
     * The known key that a misspelt one stands for, such as {@code delta.enableDeletionVectors} for
     * {@code delta.enableDeletionVector}. It is empty for a known key in any case, and for one that is near none.
     */
    public static Optional<String> keyMeantBy(String key) {
        return NearMisses.keyMeantBy(key);
    }

    /** {@code delta.appendOnly}: whether rows may never be changed or deleted. False by default. */
    public boolean isAppendOnly() {
        return flag(TableProperty.APPEND_ONLY);
    }

    /** {@code delta.checkpointInterval}: how many commits lie between checkpoints. 10 by default. */
    public int getCheckpointInterval() {
        return TableProperty.CHECKPOINT_INTERVAL.number(metadata).orElseThrow().intValue();
    }

    /** Whether {@code delta.checkpointPolicy} is {@code v2}, rather than the default, {@code classic}. */
    public boolean isV2CheckpointPolicy() {
        return TableProperty.CHECKPOINT_POLICY.text(metadata).equals(Optional.of("v2"));
    }

    /** {@code delta.checkpoint.writeStatsAsJson}: whether checkpoints hold {@code stats}. True by default. */
    public boolean isCheckpointStatsAsJson() {
        return flag(TableProperty.CHECKPOINT_STATS_AS_JSON);
    }

    /**
     * {@code delta.checkpoint.writeStatsAsStruct}: whether checkpoints hold {@code stats_parsed}. False by default, as
     * specified, unless the JSON form is turned off: Delta Spark defaults to true, and such a table relies on that.
     */
    public boolean isCheckpointStatsAsStruct() {
        TableProperty.CHECKPOINT_STATS_AS_STRUCT.check(metadata);
        return TableProperty.writesStatsAsStruct(metadata);
    }

    /** {@code delta.logRetentionDuration}: how long old commits are kept. 30 days by default. */
    public Duration getLogRetention() {
        return TableProperty.LOG_RETENTION.duration(metadata).orElseThrow();
    }

    /** {@code delta.enableExpiredLogCleanup}: whether old commits are deleted after a checkpoint. True by default. */
    public boolean isExpiredLogCleanupEnabled() {
        return flag(TableProperty.ENABLE_EXPIRED_LOG_CLEANUP);
    }

    /** {@code delta.deletedFileRetentionDuration}: how long tombstones are kept. One week by default. */
    public Duration getDeletedFileRetention() {
        return TableProperty.DELETED_FILE_RETENTION.duration(metadata).orElseThrow();
    }

    /** {@code delta.setTransactionRetentionDuration}: how long an app's transaction is kept. For ever if empty. */
    public Optional<Duration> getSetTransactionRetention() {
        return TableProperty.SET_TRANSACTION_RETENTION.duration(metadata);
    }

    /** {@code delta.columnMapping.mode}. {@code NONE} by default. */
    public ColumnMappingMode getColumnMappingMode() {
        return ColumnMappingMode.valueOf(
                TableProperty.COLUMN_MAPPING_MODE.text(metadata).orElseThrow().toUpperCase(Locale.ROOT));
    }

    /** {@code delta.columnMapping.maxColumnId}: the highest column id ever assigned. 0 by default. */
    public long getMaxColumnId() {
        return TableProperty.COLUMN_MAPPING_MAX_ID.number(metadata).orElseThrow();
    }

    /** {@code delta.enableChangeDataFeed}, or its older name {@code delta.enableChangeDataCapture}. */
    public boolean isChangeDataFeedEnabled() {
        return flag(TableProperty.ENABLE_CHANGE_DATA_FEED);
    }

    /** {@code delta.enableDeletionVectors}: whether new deletion vectors may be written. False by default. */
    public boolean isDeletionVectorsEnabled() {
        return flag(TableProperty.ENABLE_DELETION_VECTORS);
    }

    /** {@code delta.enableRowTracking}: whether every row has an id. False by default. */
    public boolean isRowTrackingEnabled() {
        return flag(TableProperty.ENABLE_ROW_TRACKING);
    }

    /** {@code delta.rowTrackingSuspended}: whether writers have stopped assigning row ids. False by default. */
    public boolean isRowTrackingSuspended() {
        return flag(TableProperty.ROW_TRACKING_SUSPENDED);
    }

    /** {@code delta.enableTypeWidening}: whether a column's type may be widened. False by default. */
    public boolean isTypeWideningEnabled() {
        return flag(TableProperty.ENABLE_TYPE_WIDENING);
    }

    /** {@code delta.enableInCommitTimestamps}: whether each commit holds its own time. False by default. */
    public boolean isInCommitTimestampsEnabled() {
        return flag(TableProperty.ENABLE_IN_COMMIT_TIMESTAMPS);
    }

    /** {@code delta.inCommitTimestampEnablementVersion}: the first commit with its own time, if earlier ones lack it. */
    public Optional<Long> getInCommitTimestampEnablementVersion() {
        return TableProperty.IN_COMMIT_TIMESTAMP_ENABLEMENT_VERSION.number(metadata);
    }

    /** {@code delta.inCommitTimestampEnablementTimestamp}: that commit's time, in milliseconds since the epoch. */
    public Optional<Long> getInCommitTimestampEnablementTimestamp() {
        return TableProperty.IN_COMMIT_TIMESTAMP_ENABLEMENT_TIMESTAMP.number(metadata);
    }

    /** {@code delta.dataSkippingNumIndexedCols}: how many leading columns get statistics; -1 for all. 32 by default. */
    public int getDataSkippingNumIndexedCols() {
        return TableProperty.DATA_SKIPPING_NUM_INDEXED_COLS
                .number(metadata)
                .orElseThrow()
                .intValue();
    }

    /** {@code delta.dataSkippingStatsColumns}: the columns that get statistics instead, as a SQL list of names. */
    public Optional<String> getDataSkippingStatsColumns() {
        return get(TableProperty.DATA_SKIPPING_STATS_COLUMNS.key());
    }

    /** {@code delta.dataSkippingStringPrefixLength}: how many characters of a string's bounds are kept. 32 by default. */
    public int getDataSkippingStringPrefixLength() {
        return TableProperty.DATA_SKIPPING_STRING_PREFIX_LENGTH
                .number(metadata)
                .orElseThrow()
                .intValue();
    }

    /** {@code delta.parquet.compression.codec}, in lower case: the codec of new files. {@code snappy} by default. */
    public String getCompressionCodec() {
        return TableProperty.PARQUET_COMPRESSION_CODEC.text(metadata).orElseThrow();
    }

    /** The SQL text of each {@code delta.constraints.*} property, by the constraint's name. */
    public Map<String, String> getCheckConstraints() {
        return Collections.unmodifiableMap(TableProperty.CONSTRAINTS.members(metadata));
    }

    /** Any property's text. */
    public Optional<String> get(String key) {
        return Optional.ofNullable(metadata.getConfiguration().get(key));
    }

    /** Any property, as {@code true} or {@code false} in either case. */
    public Optional<Boolean> getBoolean(String key) {
        return get(key).map(
                        text -> PropertyType.read(PropertyType.FLAG, key, text).equals("true"));
    }

    /** Any property, as a whole number. */
    public Optional<Long> getLong(String key) {
        return get(key).map(text -> (Long) PropertyType.read(PropertyType.LONG, key, text));
    }

    /** Any property, as an interval such as {@code interval 1 week 2 days}. Months and years are refused. */
    public Optional<Duration> getDuration(String key) {
        return get(key).map(text -> (Duration) PropertyType.read(PropertyType.INTERVAL, key, text));
    }

    /** Fails on the first malformed value among the {@code delta.*} properties that this library knows. */
    public void validate() {
        for (TableProperty property : TableProperty.values()) {
            property.check(metadata);
        }
    }

    @Override
    public String toString() {
        return "TableProperties" + Secrets.shown(metadata.getConfiguration());
    }

    private boolean flag(TableProperty property) {
        return property.text(metadata).equals(Optional.of("true"));
    }
}
