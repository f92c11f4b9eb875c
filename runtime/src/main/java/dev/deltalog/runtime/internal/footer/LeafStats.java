package dev.deltalog.runtime.internal.footer;

import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.DecimalType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.runtime.internal.footer.TrustedWriter.Statistic;
import dev.deltalog.runtime.internal.parquet.format.Field;
import dev.deltalog.runtime.internal.parquet.format.Footer;
import dev.deltalog.runtime.internal.parquet.format.LegacyCalendar;
import dev.deltalog.runtime.internal.protocol.TypeKind;
import dev.deltalog.runtime.internal.stats.TypedValues;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** What a footer proves about one leaf outside any array or map. Null stands for whatever is absent or in doubt. */
record LeafStats(
        @Nullable Object min,
        @Nullable Object max,
        @Nullable Long nulls) {
    static final LeafStats UNKNOWN = new LeafStats(null, null, null);

    // Older versions of parquet-java have no such fields.
    private static final Statistics.@Nullable _Fields NAN_COUNT = Statistics._Fields.findByName("nan_count");
    private static final Statistics.@Nullable _Fields MIN_EXACT = Statistics._Fields.findByName("is_min_value_exact");
    private static final Statistics.@Nullable _Fields MAX_EXACT = Statistics._Fields.findByName("is_max_value_exact");

    /** Gives the bounds in the class of {@code wanted}, which is the leaf's own type or a wider one. */
    static LeafStats of(Footer footer, Field leaf, DataType wanted) {
        return isTrusted(footer, leaf) ? claimed(footer, leaf, wanted) : UNKNOWN;
    }

    /** Whether the footer has statistics of the leaf that may be false. */
    static boolean isDoubted(Footer footer, Field leaf) {
        return !isTrusted(footer, leaf) && footer.chunks(leaf).stream().anyMatch(ColumnMetaData::isSetStatistics);
    }

    /** Whether an engine that skips rows by the footer's statistics could be misled. */
    static boolean anyIsDoubted(Footer footer) {
        return !TrustedWriter.statisticsOf(footer).containsAll(EnumSet.allOf(Statistic.class))
                && footer.schema().leaves().stream().anyMatch(leaf -> isDoubted(footer, leaf));
    }

    private static boolean isTrusted(Footer footer, Field leaf) {
        Set<Statistic> trusted = TrustedWriter.statisticsOf(footer);
        boolean nestedBytes = leaf.element().getType() == Type.BYTE_ARRAY
                && !leaf.equals(footer.schema().child(leaf.name()));
        return trusted.contains(Statistic.BOUNDS)
                && trusted.contains(Statistic.NULL_COUNT)
                && (!nestedBytes || trusted.contains(Statistic.NESTED_BYTES))
                && countsAgree(footer.chunks(leaf), footer, leaf);
    }

    /** What the footer says, whoever wrote it. */
    static LeafStats claimed(Footer footer, Field leaf, DataType wanted) {
        List<ColumnMetaData> chunks = footer.chunks(leaf);
        List<Object> minimums = new ArrayList<>();
        List<Object> maximums = new ArrayList<>();
        int filled = 0;
        for (ColumnMetaData chunk : chunks) {
            if (!isCounted(chunk) || chunk.getStatistics().getNull_count() < chunk.getNum_values()) {
                filled++;
                LeafStats own = boundsOf(chunk, footer, leaf, wanted);
                Optional.ofNullable(own.min).ifPresent(minimums::add);
                Optional.ofNullable(own.max).ifPresent(maximums::add);
            }
        }
        // A bound holds only if every row group with a value has one.
        boolean bounded = filled > 0;

        return new LeafStats(
                bounded && minimums.size() == filled ? Collections.min(minimums, TypedValues::compare) : null,
                bounded && maximums.size() == filled ? Collections.max(maximums, TypedValues::compare) : null,
                countNulls(chunks));
    }

    /** If a count contradicts the rows, the schema or the bounds, there is no telling which of them is wrong. */
    private static boolean countsAgree(List<ColumnMetaData> chunks, Footer footer, Field leaf) {
        long values = 0;
        for (ColumnMetaData chunk : chunks) {
            values += chunk.getNum_values();
            if (isCounted(chunk)) {
                Statistics stats = chunk.getStatistics();
                boolean bounded =
                        stats.isSetMin_value() || stats.isSetMax_value() || stats.isSetMin() || stats.isSetMax();
                long mostNulls = leaf.definition() == 0 ? 0 : chunk.getNum_values() - (bounded ? 1 : 0);
                if (stats.getNull_count() < 0 || stats.getNull_count() > mostNulls) {
                    return false;
                }
            }
        }
        return values == footer.rowCount();
    }

    private static @Nullable Long countNulls(List<ColumnMetaData> chunks) {
        long nulls = 0;
        for (ColumnMetaData chunk : chunks) {
            if (!isCounted(chunk)) {
                return null;
            }
            nulls += chunk.getStatistics().getNull_count();
        }
        return nulls;
    }

    private static boolean isCounted(ColumnMetaData chunk) {
        return chunk.isSetStatistics() && chunk.getStatistics().isSetNull_count();
    }

    private static LeafStats boundsOf(ColumnMetaData chunk, Footer footer, Field leaf, DataType wanted) {

        Statistics stats = chunk.getStatistics();
        SchemaElement element = leaf.element();
        DataType own = LeafTypes.of(element);
        if (stats == null || own == null || !hasKnownOrder(footer, leaf, own)) {
            return UNKNOWN;
        }
        // The older pair of fields is in signed order, whatever the type.
        boolean older = !stats.isSetMin_value() && !stats.isSetMax_value() && isSigned(element);
        Object min = decode(older ? stats.getMin() : stats.getMin_value(), element, own);
        Object max = decode(older ? stats.getMax() : stats.getMax_value(), element, own);
        if (TypedValues.isNaN(min)
                || TypedValues.isNaN(max)
                || (min != null && max != null && TypedValues.compare(min, max) > 0)) {
            return UNKNOWN;
        }
        // Readers answer min() and max() from the log, except for strings, whose bounds may be truncated or span an
        // enum.
        if (own != PrimitiveType.STRING) {
            min = has(stats, MIN_EXACT, false) ? null : min;
            max = has(stats, MAX_EXACT, false) ? null : max;
            boolean oneValue = chunk.getNum_values() - stats.getNull_count() == 1;
            if (oneValue && min != null && max != null && TypedValues.compare(min, max) != 0) {
                return UNKNOWN;
            }
        }
        // Delta has NaN above every number, and most writers leave it out of their maximum.
        boolean mayHideNaN = TypedValues.isFloating(own) && !has(stats, NAN_COUNT, 0L);
        return new LeafStats(usable(min, footer, wanted), mayHideNaN ? null : usable(max, footer, wanted), null);
    }

    private static boolean has(Statistics stats, Statistics.@Nullable _Fields field, Object value) {
        return field != null && stats.isSet(field) && stats.getFieldValue(field).equals(value);
    }

    private static boolean isSigned(SchemaElement leaf) {
        return !isBytes(leaf) && !LeafTypes.isUnsigned(leaf);
    }

    private static boolean isBytes(SchemaElement leaf) {
        return leaf.getType() == Type.BYTE_ARRAY || leaf.getType() == Type.FIXED_LEN_BYTE_ARRAY;
    }

    private static boolean hasKnownOrder(Footer footer, Field leaf, DataType type) {
        SchemaElement element = leaf.element();

        return TypeKind.of(type) == TypeKind.SKIPPABLE
                && element.getType() != Type.INT96
                && (footer.declaresOrder(leaf)
                        || (isSigned(element) && !footer.content().isSetColumn_orders()));
    }

    private static @Nullable Object usable(@Nullable Object bound, Footer footer, DataType wanted) {
        boolean shifted = LegacyCalendar.mayShift(bound) && LegacyCalendar.isUsedBy(footer.content());
        return bound == null || shifted ? null : TypedValues.convert(bound, wanted);
    }

    private static @Nullable Object decode(byte @Nullable [] bytes, SchemaElement leaf, DataType type) {
        if (bytes == null || !hasRightLength(bytes, leaf, type)) {
            return null;
        }
        ByteBuffer buffer = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        boolean unsigned = LeafTypes.isUnsigned(leaf);
        return switch (leaf.getType()) {
            case INT32 -> typed(unsigned ? Integer.toUnsignedLong(buffer.getInt()) : buffer.getInt(), leaf, type);
            case INT64 ->
                unsigned
                        ? new BigDecimal(Long.toUnsignedString(buffer.getLong()))
                        : typed(buffer.getLong(), leaf, type);
            case FLOAT -> (Object) buffer.getFloat();
            case DOUBLE -> (Object) buffer.getDouble();
            default ->
                type instanceof DecimalType decimal
                        ? new BigDecimal(new BigInteger(bytes), decimal.getScale())
                        : text(buffer);
        };
    }

    private static boolean hasRightLength(byte[] bytes, SchemaElement leaf, DataType type) {
        return switch (leaf.getType()) {
            case INT32, FLOAT -> bytes.length == Integer.BYTES;
            case INT64, DOUBLE -> bytes.length == Long.BYTES;
            case FIXED_LEN_BYTE_ARRAY -> bytes.length > 0 && bytes.length == leaf.getType_length();
            default -> bytes.length > 0 || type == PrimitiveType.STRING;
        };
    }

    private static Object typed(long value, SchemaElement leaf, DataType type) {
        if (type instanceof DecimalType decimal) {
            return BigDecimal.valueOf(value, decimal.getScale());
        }
        if (TypedValues.isTimestamp(type)) {
            Instant time = Instant.EPOCH.plus(value, LeafTypes.timeUnit(leaf));
            return TypedValues.isInstant(type) ? time : LocalDateTime.ofInstant(time, ZoneOffset.UTC);
        }
        return type == PrimitiveType.DATE ? LocalDate.ofEpochDay(value) : Long.valueOf(value);
    }

    private static @Nullable String text(ByteBuffer bytes) {
        try {
            return StandardCharsets.UTF_8.newDecoder().decode(bytes).toString();
        } catch (CharacterCodingException cutInsideACharacter) {
            return null;
        }
    }
}
