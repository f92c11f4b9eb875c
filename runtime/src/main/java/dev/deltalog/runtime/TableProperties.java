package dev.deltalog.runtime;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.StringMap;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A table's {@code delta.*} properties, typed and with their defaults. A malformed value fails only the getter that
 * reads it, with a {@link DeltaLogException} that names the key. A property takes effect only if the protocol supports
 * its feature: see {@link TableFeatures}.
 */
public final class TableProperties {
    private static final String CONSTRAINT_PREFIX = "delta.constraints.";

    /** How columns are matched to those of data files. */
    public enum ColumnMappingMode {
        /** By logical name. */
        NONE,
        /** By physical name. */
        NAME,
        /** By Parquet field id. */
        ID
    }

    private final StringMap values;

    private TableProperties(StringMap values) {
        this.values = values;
    }

    /** The properties in the metadata's configuration. */
    public static TableProperties of(Metadata metadata) {
        return new TableProperties(metadata.getConfiguration());
    }

    /** {@code delta.appendOnly}: whether rows may never be changed or deleted. False by default. */
    public boolean isAppendOnly() {
        return isTrue("delta.appendOnly");
    }

    /** {@code delta.checkpointInterval}: how many commits lie between checkpoints. 10 by default. */
    public int getCheckpointInterval() {
        return integer("delta.checkpointInterval", 1).orElse(10);
    }

    /** Whether {@code delta.checkpointPolicy} is {@code v2}, rather than the default, {@code classic}. */
    public boolean isV2CheckpointPolicy() {
        return choice("delta.checkpointPolicy", "classic", "v2").equals("v2");
    }

    /** {@code delta.checkpoint.writeStatsAsJson}: whether checkpoints hold {@code stats}. True by default. */
    public boolean isCheckpointStatsAsJson() {
        return getBoolean("delta.checkpoint.writeStatsAsJson").orElse(true);
    }

    /**
     * {@code delta.checkpoint.writeStatsAsStruct}: whether checkpoints hold {@code stats_parsed}. False by default, as
     * specified, unless the JSON form is turned off: Delta Spark defaults to true, and such a table relies on that.
     */
    public boolean isCheckpointStatsAsStruct() {
        return getBoolean("delta.checkpoint.writeStatsAsStruct").orElse(!isCheckpointStatsAsJson());
    }

    /** {@code delta.logRetentionDuration}: how long old commits are kept. 30 days by default. */
    public Duration getLogRetention() {
        return getDuration("delta.logRetentionDuration").orElse(Duration.ofDays(30));
    }

    /** {@code delta.enableExpiredLogCleanup}: whether old commits are deleted after a checkpoint. True by default. */
    public boolean isExpiredLogCleanupEnabled() {
        return getBoolean("delta.enableExpiredLogCleanup").orElse(true);
    }

    /** {@code delta.deletedFileRetentionDuration}: how long tombstones are kept. One week by default. */
    public Duration getDeletedFileRetention() {
        return getDuration("delta.deletedFileRetentionDuration").orElse(Duration.ofDays(7));
    }

    /** {@code delta.setTransactionRetentionDuration}: how long an app's transaction is kept. For ever if empty. */
    public Optional<Duration> getSetTransactionRetention() {
        return getDuration("delta.setTransactionRetentionDuration");
    }

    /** {@code delta.columnMapping.mode}. {@code NONE} by default. */
    public ColumnMappingMode getColumnMappingMode() {
        return ColumnMappingMode.valueOf(
                choice("delta.columnMapping.mode", "none", "name", "id").toUpperCase(Locale.ROOT));
    }

    /** {@code delta.columnMapping.maxColumnId}: the highest column id ever assigned. 0 by default. */
    public long getMaxColumnId() {
        return getLong("delta.columnMapping.maxColumnId").orElse(0L);
    }

    /** {@code delta.enableChangeDataFeed}, or its older name {@code delta.enableChangeDataCapture}. */
    public boolean isChangeDataFeedEnabled() {
        return getBoolean("delta.enableChangeDataFeed").orElseGet(() -> isTrue("delta.enableChangeDataCapture"));
    }

    /** {@code delta.enableDeletionVectors}: whether new deletion vectors may be written. False by default. */
    public boolean isDeletionVectorsEnabled() {
        return isTrue("delta.enableDeletionVectors");
    }

    /** {@code delta.enableRowTracking}: whether every row has an id. False by default. */
    public boolean isRowTrackingEnabled() {
        return isTrue("delta.enableRowTracking");
    }

    /** {@code delta.rowTrackingSuspended}: whether writers have stopped assigning row ids. False by default. */
    public boolean isRowTrackingSuspended() {
        return isTrue("delta.rowTrackingSuspended");
    }

    /** {@code delta.enableTypeWidening}: whether a column's type may be widened. False by default. */
    public boolean isTypeWideningEnabled() {
        return isTrue("delta.enableTypeWidening");
    }

    /** {@code delta.enableInCommitTimestamps}: whether each commit holds its own time. False by default. */
    public boolean isInCommitTimestampsEnabled() {
        return isTrue(orPreview("delta.enableInCommitTimestamps"));
    }

    /** {@code delta.inCommitTimestampEnablementVersion}: the first commit with its own time, if earlier ones lack it. */
    public Optional<Long> getInCommitTimestampEnablementVersion() {
        return getLong(orPreview("delta.inCommitTimestampEnablementVersion"));
    }

    /** {@code delta.inCommitTimestampEnablementTimestamp}: that commit's time, in milliseconds since the epoch. */
    public Optional<Long> getInCommitTimestampEnablementTimestamp() {
        return getLong(orPreview("delta.inCommitTimestampEnablementTimestamp"));
    }

    /** {@code delta.dataSkippingNumIndexedCols}: how many leading columns get statistics; -1 for all. 32 by default. */
    public int getDataSkippingNumIndexedCols() {
        return integer("delta.dataSkippingNumIndexedCols", -1).orElse(32);
    }

    /** {@code delta.dataSkippingStatsColumns}: the columns that get statistics instead, as a SQL list of names. */
    public Optional<String> getDataSkippingStatsColumns() {
        return get("delta.dataSkippingStatsColumns");
    }

    /** {@code delta.dataSkippingStringPrefixLength}: how many characters of a string's bounds are kept. 32 by default. */
    public int getDataSkippingStringPrefixLength() {
        return integer("delta.dataSkippingStringPrefixLength", 0).orElse(32);
    }

    /** The SQL text of each {@code delta.constraints.*} property, by the constraint's name. */
    public Map<String, String> getCheckConstraints() {
        Map<String, String> constraints = new LinkedHashMap<>();
        values.forEach((key, sql) -> {
            if (sql != null && key.toLowerCase(Locale.ROOT).startsWith(CONSTRAINT_PREFIX)) {
                constraints.put(key.substring(CONSTRAINT_PREFIX.length()), sql);
            }
        });
        return Collections.unmodifiableMap(constraints);
    }

    /** Any property's text. */
    public Optional<String> get(String key) {
        return Optional.ofNullable(values.get(key));
    }

    /** Any property, as {@code true} or {@code false} in either case. */
    public Optional<Boolean> getBoolean(String key) {
        return get(key).map(text -> choice(key, "false", "true").equals("true"));
    }

    /** Any property, as a whole number. */
    public Optional<Long> getLong(String key) {
        return parsed(key, "a whole number", TableProperties::wholeNumber);
    }

    /** Any property, as an interval such as {@code interval 1 week 2 days}. Months and years are refused. */
    public Optional<Duration> getDuration(String key) {
        return parsed(
                key, "an interval such as 'interval 7 days', in units from microseconds to weeks", Intervals::parse);
    }

    /** Fails on the first malformed value among the properties that have a getter here. */
    public void validate() {
        // Reading each one is the check.
        List<Object> unused = List.of(
                isAppendOnly(),
                getCheckpointInterval(),
                isV2CheckpointPolicy(),
                isCheckpointStatsAsJson(),
                isCheckpointStatsAsStruct(),
                getLogRetention(),
                isExpiredLogCleanupEnabled(),
                getDeletedFileRetention(),
                getSetTransactionRetention(),
                getColumnMappingMode(),
                getMaxColumnId(),
                isChangeDataFeedEnabled(),
                isDeletionVectorsEnabled(),
                isRowTrackingEnabled(),
                isRowTrackingSuspended(),
                isTypeWideningEnabled(),
                isInCommitTimestampsEnabled(),
                getInCommitTimestampEnablementVersion(),
                getInCommitTimestampEnablementTimestamp(),
                getDataSkippingNumIndexedCols(),
                getDataSkippingStringPrefixLength());
    }

    @Override
    public String toString() {
        return "TableProperties" + values;
    }

    private boolean isTrue(String key) {
        return getBoolean(key).orElse(false);
    }

    private String orPreview(String key) {
        return values.containsKey(key) ? key : key + "-preview";
    }

    /** The first choice is the default. */
    private String choice(String key, String... choices) {
        String chosen = get(key).orElse(choices[0]).strip().toLowerCase(Locale.ROOT);
        if (!List.of(choices).contains(chosen)) {
            throw malformed(key, String.join(" or ", choices));
        }
        return chosen;
    }

    private Optional<Integer> integer(String key, int least) {
        Optional<Long> number = getLong(key);
        if (number.isPresent() && (number.get() < least || number.get() > Integer.MAX_VALUE)) {
            throw malformed(key, "a whole number from " + least + " to " + Integer.MAX_VALUE);
        }
        return number.map(Long::intValue);
    }

    private <T> Optional<T> parsed(String key, String expected, Function<String, @Nullable T> parser) {
        String text = values.get(key);
        T value = text == null ? null : parser.apply(text.strip());
        if (text != null && value == null) {
            throw malformed(key, expected);
        }
        return Optional.ofNullable(value);
    }

    private DeltaLogException malformed(String key, String expected) {
        return new DeltaLogException("Table property " + key + " is '" + values.get(key) + "'; expected " + expected);
    }

    private static @Nullable Long wholeNumber(String text) {
        try {
            return Long.valueOf(text);
        } catch (NumberFormatException e) {
            return null;
        }
    }
}
