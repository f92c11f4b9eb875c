package dev.deltalog.runtime;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.internal.kryo.KryoValues;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructType;
import dev.deltalog.runtime.expressions.ExpressionException;
import dev.deltalog.runtime.internal.stats.AdaptiveStatsReader;
import dev.deltalog.runtime.internal.stats.FileStats;
import dev.deltalog.runtime.internal.stats.ParsedStats;
import dev.deltalog.runtime.internal.stats.StatsWriter;
import dev.deltalog.runtime.internal.stats.TableColumn;
import dev.deltalog.runtime.internal.stats.TableLayout;
import dev.deltalog.runtime.internal.stats.TypedValues;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * One file's statistics, typed, by logical column. {@link PrimitiveType} names the class for each type. A column is
 * named as in a predicate, such as {@code address.city}; an unknown one is an {@link ExpressionException}.
 *
 * <p>Bounds are given as they were logged, and are not enough to rule a file out: a string may be cut short, a
 * timestamp is floored to milliseconds, a number may have been rounded, and a maximum may leave out NaN. A scan's
 * filter allows for all of that.
 */
@DefaultSerializer(KryoValues.class)
public final class FileStatistics implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Columns columns;
    private final String json;
    private volatile AdaptiveStatsReader.Figures figures;

    private FileStatistics(Columns columns, String json, @Nullable String path) {
        this.columns = columns;
        this.json = json;
        try {
            this.figures = columns.reader.read(json);
        } catch (IOException e) {
            throw new DeltaLogException(
                    "The statistics" + (path == null ? "" : " of " + path) + " are not a valid JSON object", e);
        }
    }

    /** The statistics of a snapshot's file, if it has any. Fails if they are not a JSON object. */
    public static Optional<FileStatistics> of(Snapshot snapshot, AddFile file) {
        Columns columns = Columns.of(snapshot);
        return file.getStats().map(json -> new FileStatistics(columns, json, file.getPath()));
    }

    /** Reads the {@code stats} text of any action of a table with this metadata. Fails if it is not a JSON object. */
    public static FileStatistics parse(Metadata metadata, String json) {
        return new FileStatistics(new Columns(TableLayout.of(metadata)), json, null);
    }

    /** Starts the statistics of a new file, for a table with this metadata. */
    public static Builder builder(Metadata metadata) {
        return new Builder(metadata);
    }

    /** How many rows the data file holds, deleted ones included. */
    public Optional<Long> getNumRecords() {
        return known(figures.stats().numRecords());
    }

    /** Whether the bounds describe just the rows that are not deleted. If not, they may be wider. */
    public boolean isTightBounds() {
        return figures.stats().tightBounds();
    }

    /** The column's logged minimum. Empty if there is none, or it is not a value of the column's type. */
    public Optional<Object> min(String column) {
        return bound(column, ParsedStats::min);
    }

    /** The column's logged maximum. Empty if there is none, or it is not a value of the column's type. */
    public Optional<Object> max(String column) {
        return bound(column, ParsedStats::max);
    }

    /** How many of the column's values are null. If the bounds are not tight, empty unless none or all are null. */
    public Optional<Long> nullCount(String column) {
        int slot = columns.slotOf(column);
        return known(slot < 0 ? FileStats.UNKNOWN : including(slot).nullCount(slot))
                .filter(count -> isTightBounds()
                        || count == 0
                        || count == figures.stats().numRecords());
    }

    /** The text for an action's {@code stats}. */
    public String toJson() {
        return json;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FileStatistics that
                && json.equals(that.json)
                && columns.layout.equals(that.columns.layout);
    }

    @Override
    public int hashCode() {
        return json.hashCode();
    }

    @Override
    public String toString() {
        return json;
    }

    private Optional<Object> bound(String name, BiFunction<ParsedStats, Integer, @Nullable Object> bounds) {
        int slot = columns.slotOf(name);
        Object logged = slot < 0 ? null : bounds.apply(including(slot), slot);
        return Optional.ofNullable(
                logged == null
                        ? null
                        : TypedValues.convert(logged, columns.leaves.get(slot).type()));
    }

    private ParsedStats including(int slot) {
        try {
            AdaptiveStatsReader.Figures enough = figures.including(slot, json);
            figures = enough;
            return enough.stats();
        } catch (IOException e) {
            throw new IllegalStateException("The text has been read before", e);
        }
    }

    private static Optional<Long> known(long count) {
        return count == FileStats.UNKNOWN ? Optional.empty() : Optional.of(count);
    }

    @JsonValue
    Wire wire() {
        return new Wire(columns.layout, json);
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static FileStatistics fromWire(Wire wire) {
        return new FileStatistics(new Columns(wire.layout()), wire.stats(), null);
    }

    private Object writeReplace() {
        return wire();
    }

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Wire(TableLayout layout, String stats) implements Serializable {
        private Object readResolve() {
            return fromWire(this);
        }
    }

    /** A table's leaf columns, indexed so that finding one takes no longer in a wide table. */
    static final class Columns {
        private final TableLayout layout;
        private final List<TableColumn> leaves;
        private final AdaptiveStatsReader reader;
        private final Map<String, Integer> slotsByName = new ConcurrentHashMap<>();
        private final Map<List<String>, Integer> slots = new HashMap<>();

        private Columns(TableLayout layout) {
            this.layout = layout;
            this.leaves = layout.leafColumns();
            this.reader = new AdaptiveStatsReader(leaves);
            for (int slot = 0; slot < leaves.size(); slot++) {
                slots.putIfAbsent(leaves.get(slot).logicalPath(), slot);
            }
        }

        private static Columns of(Snapshot snapshot) {
            Columns columns = snapshot.statisticsColumns;
            if (columns == null) {
                columns = new Columns(TableLayout.of(snapshot.getProtocol(), snapshot.getMetadata()));
                snapshot.statisticsColumns = columns;
            }
            return columns;
        }

        TableColumn resolve(String name) {
            List<String> path = TableLayout.pathOf(name);
            Integer slot = slots.get(path);
            return slot != null ? leaves.get(slot) : layout.require(path);
        }

        /** The column's index among the leaves, or -1 for a struct. */
        int slotOf(String name) {
            Integer known = slotsByName.get(name);
            return known != null
                    ? known
                    : slotsByName.computeIfAbsent(
                            name, unused -> slots.getOrDefault(resolve(name).logicalPath(), -1));
        }
    }

    /**
     * Builds the statistics of a new file. Give it each column's true extremes, with strings in UTF-8 order and NaN
     * highest. It cuts strings to {@code delta.dataSkippingStringPrefixLength} so that they remain bounds, floors
     * timestamps to milliseconds, and leaves out bounds that are binary, NaN or infinite.
     */
    public static final class Builder {
        private final Columns columns;
        private final StatsWriter writer;
        private long numRecords = FileStats.UNKNOWN;
        private boolean tightBounds = true;

        private Builder(Metadata metadata) {
            this.columns = new Columns(TableLayout.of(metadata));
            this.writer = new StatsWriter(TableProperties.of(metadata).getDataSkippingStringPrefixLength());
        }

        /** How many rows the data file holds, deleted ones included. Required. */
        public Builder numRecords(long count) {
            numRecords = count;
            return this;
        }

        /** Pass false if the bounds and null counts also cover rows that a deletion vector deletes. True by default. */
        public Builder tightBounds(boolean tight) {
            tightBounds = tight;
            return this;
        }

        /** The column's least value, or null if it has none. A value that the type cannot hold is refused. */
        public Builder min(String column, @Nullable Object value) {
            writer.min(dataColumn(column), value);
            return this;
        }

        /** The column's greatest value, or null if it has none. A value that the type cannot hold is refused. */
        public Builder max(String column, @Nullable Object value) {
            writer.max(dataColumn(column), value);
            return this;
        }

        /** How many of the column's values are null. */
        public Builder nullCount(String column, long count) {
            writer.nullCount(dataColumn(column), count);
            return this;
        }

        /** Fails if the record count is missing, or the counts and bounds contradict each other. */
        public FileStatistics build() {
            if (numRecords < 0) {
                throw new DeltaLogException("Invalid statistics: numRecords must be set, and not be negative");
            }
            return new FileStatistics(columns, writer.toJson(numRecords, tightBounds), null);
        }

        private TableColumn dataColumn(String name) {
            TableColumn column = columns.resolve(name);
            if (column.partition() || column.type() instanceof StructType) {
                String kind = column.partition() ? "a partition column" : "a struct";
                throw new DeltaLogException(
                        "Column " + column + " is " + kind + ", so it has no statistics of its own");
            }
            return column;
        }
    }
}
