package dev.deltalog.runtime.internal.dv;

import dev.deltalog.model.DeltaLogException;
import java.io.Serializable;
import java.util.NoSuchElementException;
import java.util.PrimitiveIterator;
import java.util.stream.LongStream;
import org.roaringbitmap.longlong.LongIterator;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/**
 * An immutable set of row indexes.
 *
 * @param rows never changed after construction. Only this package may use it directly
 * @param cardinality counted once, because the map may update a cache when it counts, which is not thread-safe
 */
public record Bitmap(Roaring64NavigableMap rows, long cardinality) implements Serializable {
    public static Bitmap of(LongStream indexes) {
        Roaring64NavigableMap rows = new Roaring64NavigableMap();
        indexes.forEachOrdered(index -> {
            if (index < 0) {
                throw new DeltaLogException("A row index cannot be negative: " + index);
            }
            rows.addLong(index);
        });
        return unionOf(rows);
    }

    /** Copies the maps' rows into a new set, in its most compact form. */
    static Bitmap unionOf(Roaring64NavigableMap... maps) {
        Roaring64NavigableMap rows = new Roaring64NavigableMap();
        for (Roaring64NavigableMap map : maps) {
            rows.or(map);
        }
        rows.runOptimize();
        return new Bitmap(rows, rows.getLongCardinality());
    }

    public Bitmap union(Bitmap other) {
        return unionOf(rows, other.rows);
    }

    public boolean contains(long index) {
        return rows.contains(index);
    }

    /** The highest index, or -1 if the set is empty. */
    public long last() {
        return cardinality == 0 ? -1 : rows.last();
    }

    /** The indexes in ascending order. */
    public PrimitiveIterator.OfLong iterator() {
        LongIterator indexes = rows.getLongIterator();
        return new PrimitiveIterator.OfLong() {
            @Override
            public boolean hasNext() {
                return indexes.hasNext();
            }

            @Override
            public long nextLong() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return indexes.next();
            }
        };
    }
}
