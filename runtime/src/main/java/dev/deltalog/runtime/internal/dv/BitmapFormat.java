package dev.deltalog.runtime.internal.dv;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.RowIndexes;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.roaringbitmap.CharIterator;
import org.roaringbitmap.Container;
import org.roaringbitmap.ContainerPointer;
import org.roaringbitmap.RoaringBitmap;
import org.roaringbitmap.RunContainer;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/** Encodes a deletion vector's bitmap. It writes the portable format, and reads that and Spark's older native format. */
public final class BitmapFormat {
    private static final int PORTABLE_MAGIC = 1681511377;
    private static final int NATIVE_MAGIC = 1681511376;

    private BitmapFormat() {}

    public static byte[] write(RowIndexes bitmap) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            out.writeInt(Integer.reverseBytes(PORTABLE_MAGIC));
            bitmap.toBitmap().serializePortable(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (bytes.size() > VectorStore.MAX_BYTES) {
            throw new DeltaLogException("A deletion vector of " + bytes.size() + " bytes is above the limit of 1 GiB");
        }
        return bytes.toByteArray();
    }

    /** The message of a failure completes the sentence "The deletion vector is damaged: ...". */
    public static RowIndexes read(InputStream bytes) {
        DataInputStream in = new DataInputStream(bytes);
        try {
            int bigEndian = in.readInt();
            int magic = Integer.reverseBytes(bigEndian);
            if (magic == PORTABLE_MAGIC) {
                return readPortable(in);
            }
            if (magic == NATIVE_MAGIC) {
                return readNative(in, Integer.reverseBytes(in.readInt()));
            }
            // The specification's own inline example has this byte order.
            if (bigEndian == NATIVE_MAGIC) {
                return readNative(in, in.readInt());
            }
            throw new DeltaLogException("its magic number is " + magic + ", not " + PORTABLE_MAGIC);
        } catch (EOFException e) {
            throw new DeltaLogException("its bitmap is cut short", e);
        } catch (IOException | NegativeArraySizeException e) {
            throw new DeltaLogException("its bitmap is malformed (" + e + ")", e);
        }
    }

    private static RowIndexes readPortable(DataInputStream in) throws IOException {
        // The map does not expose its 32-bit buckets, so they are collected as it creates them.
        List<RoaringBitmap> buckets = new ArrayList<>();
        Roaring64NavigableMap rows = new Roaring64NavigableMap(() -> {
            RoaringBitmap bucket = new RoaringBitmap();
            buckets.add(bucket);
            return bucket;
        });
        rows.deserializePortable(in);
        buckets.forEach(BitmapFormat::checkContainers);
        // In RoaringBitmap 0.9, a bucket silently replaces an earlier one with the same key.
        long read =
                buckets.stream().mapToLong(RoaringBitmap::getLongCardinality).sum();
        check(read == rows.getLongCardinality(), "bucket keys that are not strictly increasing");
        check(rows.isEmpty() || (rows.first() >= 0 && rows.last() >= 0), "a negative row index");
        return RowIndexes.copyOf(rows);
    }

    /** The native format has each bucket's size where the portable one has its key, and numbers the buckets from 0. */
    private static RowIndexes readNative(DataInputStream in, int count) throws IOException {
        ByteArrayOutputStream portable = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(portable);
        check(count >= 0, "a count of " + count + " buckets");
        out.writeLong(Long.reverseBytes(count));
        for (int key = 0; key < count; key++) {
            in.skipNBytes(Integer.BYTES);
            RoaringBitmap bucket = new RoaringBitmap();
            bucket.deserialize(in);
            out.writeInt(Integer.reverseBytes(key));
            bucket.serialize(out);
        }
        return readPortable(new DataInputStream(new ByteArrayInputStream(portable.toByteArray())));
    }

    /**
     * RoaringBitmap trusts its input, and gives wrong answers from containers that are not in order. Its own {@code
     * validate()} is not used, because the older version that Spark puts on the class path lacks it.
     */
    private static void checkContainers(RoaringBitmap bucket) {
        int previous = -1;
        for (ContainerPointer at = bucket.getContainerPointer(); at.getContainer() != null; at.advance()) {
            check(at.key() > previous, "containers out of order");
            previous = at.key();
            if (at.getContainer() instanceof RunContainer runs) {
                checkRuns(runs);
            } else {
                checkValues(at.getContainer());
            }
        }
    }

    private static void checkRuns(RunContainer runs) {
        check(runs.numberOfRuns() > 0, "an empty container");
        int end = -1;
        for (int i = 0; i < runs.numberOfRuns(); i++) {
            check(runs.getValue(i) > end, "runs out of order");
            end = runs.getValue(i) + runs.getLength(i);
        }
        check(end <= Character.MAX_VALUE, "a run beyond its container");
    }

    private static void checkValues(Container container) {
        int previous = -1;
        int count = 0;
        for (CharIterator values = container.getCharIterator(); values.hasNext(); count++) {
            int value = values.nextAsInt();
            check(value > previous, "values out of order");
            previous = value;
        }
        check(count == container.getCardinality(), "a container that miscounts its values");
    }

    private static void check(boolean holds, String fault) {
        if (!holds) {
            throw new DeltaLogException("its bitmap has " + fault);
        }
    }
}
