package dev.deltalog.runtime;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.internal.kryo.KryoValues;
import dev.deltalog.runtime.internal.dv.BitmapFormat;
import java.io.ByteArrayInputStream;
import java.io.Serializable;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.longlong.LongIterator;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/** An immutable, compressed set of rows of one data file, by position from 0: the content of a deletion vector. */
@DefaultSerializer(KryoValues.class)
public final class RowIndexes implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final int SHOWN = 20;

    private final Roaring64NavigableMap rows = new Roaring64NavigableMap();
    private final long cardinality;

    /** The bitmap fills a cache when it is first counted. That is done here, so that threads can share it. */
    private RowIndexes(Roaring64NavigableMap... parts) {
        for (Roaring64NavigableMap part : parts) {
            rows.or(part);
        }
        rows.runOptimize();
        cardinality = rows.getLongCardinality();
    }

    /** A copy of a bitmap's rows. */
    public static RowIndexes copyOf(Roaring64NavigableMap rows) {
        return new RowIndexes(rows);
    }

    /** The given rows, in any order. A negative index is refused. */
    public static RowIndexes of(long... rows) {
        return of(LongStream.of(rows));
    }

    /** The rows of the stream, in any order. A negative index is refused. */
    public static RowIndexes of(LongStream rows) {
        Roaring64NavigableMap bitmap = new Roaring64NavigableMap();
        rows.forEachOrdered(row -> {
            if (row < 0) {
                throw new DeltaLogException("A row index cannot be negative: " + row);
            }
            bitmap.addLong(row);
        });
        return new RowIndexes(bitmap);
    }

    /** The rows that are in either set. */
    public RowIndexes union(RowIndexes other) {
        return new RowIndexes(rows, other.rows);
    }

    /** Whether the row is in the set. */
    public boolean contains(long row) {
        return rows.contains(row);
    }

    /** How many rows there are. */
    public long cardinality() {
        return cardinality;
    }

    /** The rows in ascending order. */
    public LongStream stream() {
        int traits = Spliterator.ORDERED | Spliterator.DISTINCT | Spliterator.IMMUTABLE;
        LongIterator indexes = rows.getLongIterator();
        return StreamSupport.longStream(
                new Spliterators.AbstractLongSpliterator(cardinality, traits | Spliterator.SIZED) {
                    @Override
                    public boolean tryAdvance(LongConsumer action) {
                        boolean hasNext = indexes.hasNext();
                        if (hasNext) {
                            action.accept(indexes.next());
                        }
                        return hasNext;
                    }
                },
                false);
    }

    /** The highest index, or -1 if there is none. */
    public long last() {
        return cardinality == 0 ? -1 : rows.last();
    }

    /** A copy of these rows, for an engine that filters by a bitmap. */
    public Roaring64NavigableMap toBitmap() {
        return new RowIndexes(rows).rows;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RowIndexes that && rows.equals(that.rows);
    }

    @Override
    public int hashCode() {
        // RoaringBitmap's own hash code differs between two encodings of the same set.
        return Long.hashCode(31 * cardinality() + last());
    }

    @Override
    public String toString() {
        String end = cardinality() > SHOWN ? ", ... " + cardinality() + " in all]" : "]";
        return stream().limit(SHOWN).mapToObj(Long::toString).collect(Collectors.joining(", ", "RowIndexes[", end));
    }

    /** The bitmap as a deletion vector stores it. */
    @JsonValue
    byte[] wire() {
        return BitmapFormat.write(this);
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static RowIndexes fromWire(byte[] bytes) {
        return BitmapFormat.read(new ByteArrayInputStream(bytes));
    }
}
