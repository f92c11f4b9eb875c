package dev.deltalog.runtime.internal.dv;

import dev.deltalog.model.DeltaLogException;
import java.io.Serializable;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.PrimitiveIterator;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.IntIterator;
import org.roaringbitmap.RoaringBitmap;

/** An immutable set of non-negative longs: a 32-bit bitmap of low halves for each high half. None is empty. */
public final class Bitmap implements Serializable {
    private static final long serialVersionUID = 1L;

    private final TreeMap<Integer, RoaringBitmap> buckets;

    @SuppressWarnings("NonApiType") // The field's class must be serializable.
    Bitmap(TreeMap<Integer, RoaringBitmap> buckets) {
        this.buckets = buckets;
    }

    public static Bitmap of(PrimitiveIterator.OfLong values) {
        TreeMap<Integer, RoaringBitmap> buckets = new TreeMap<>();
        while (values.hasNext()) {
            long value = values.nextLong();
            if (value < 0) {
                throw new DeltaLogException("A row index cannot be negative: " + value);
            }
            buckets.computeIfAbsent(high(value), unused -> new RoaringBitmap()).add((int) value);
        }
        buckets.values().forEach(RoaringBitmap::runOptimize);
        return new Bitmap(buckets);
    }

    public Bitmap union(Bitmap other) {
        TreeMap<Integer, RoaringBitmap> merged = new TreeMap<>(buckets);
        other.buckets.forEach((key, bucket) -> merged.merge(key, bucket, Bitmap::or));
        return new Bitmap(merged);
    }

    public boolean contains(long value) {
        RoaringBitmap bucket = buckets.get(high(value));
        return bucket != null && bucket.contains((int) value);
    }

    public long cardinality() {
        return buckets.values().stream()
                .mapToLong(RoaringBitmap::getLongCardinality)
                .sum();
    }

    /** The highest value, or -1 if there is none. */
    public long last() {
        return buckets.isEmpty()
                ? -1
                : join(buckets.lastKey(), buckets.lastEntry().getValue().last());
    }

    /** The values in ascending order. */
    public PrimitiveIterator.OfLong iterator() {
        return new Ascending(buckets.entrySet().iterator());
    }

    Map<Integer, RoaringBitmap> buckets() {
        return buckets;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Bitmap that && buckets.equals(that.buckets);
    }

    /** RoaringBitmap's own hash differs between encodings of one set. */
    @Override
    public int hashCode() {
        return Long.hashCode(31 * cardinality() + last());
    }

    private static RoaringBitmap or(RoaringBitmap a, RoaringBitmap b) {
        RoaringBitmap both = RoaringBitmap.or(a, b);
        both.runOptimize();
        return both;
    }

    private static int high(long value) {
        return (int) (value >>> Integer.SIZE);
    }

    private static long join(int high, int low) {
        return ((long) high << Integer.SIZE) | Integer.toUnsignedLong(low);
    }

    private static final class Ascending implements PrimitiveIterator.OfLong {
        private final Iterator<Map.Entry<Integer, RoaringBitmap>> buckets;
        private IntIterator lows = new RoaringBitmap().getIntIterator();
        private int high;

        Ascending(Iterator<Map.Entry<Integer, RoaringBitmap>> buckets) {
            this.buckets = buckets;
        }

        @Override
        public boolean hasNext() {
            return lows.hasNext() || buckets.hasNext();
        }

        @Override
        public long nextLong() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            if (!lows.hasNext()) {
                Map.Entry<Integer, RoaringBitmap> bucket = buckets.next();
                high = bucket.getKey();
                lows = bucket.getValue().getIntIterator();
            }
            return join(high, lows.next());
        }
    }
}
