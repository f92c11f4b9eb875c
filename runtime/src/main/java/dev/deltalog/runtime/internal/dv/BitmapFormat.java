package dev.deltalog.runtime.internal.dv;

import dev.deltalog.model.DeltaLogException;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.TreeMap;
import org.roaringbitmap.CharIterator;
import org.roaringbitmap.Container;
import org.roaringbitmap.ContainerPointer;
import org.roaringbitmap.RoaringBitmap;
import org.roaringbitmap.RunContainer;

/** The bytes of a deletion vector. The portable format is written; Spark's older native one is read too. */
final class BitmapFormat {
    private static final int PORTABLE_MAGIC = 1681511377;
    private static final int NATIVE_MAGIC = 1681511376;

    private BitmapFormat() {}

    static byte[] write(Bitmap bitmap) {
        long size = Integer.BYTES + Long.BYTES;
        for (RoaringBitmap bucket : bitmap.buckets().values()) {
            size += Integer.BYTES + (long) bucket.serializedSizeInBytes();
        }
        if (size > VectorStore.MAX_BYTES) {
            throw new DeltaLogException("A deletion vector of " + size + " bytes is above the limit of 1 GiB");
        }
        ByteBuffer bytes = ByteBuffer.allocate((int) size).order(ByteOrder.LITTLE_ENDIAN);
        bytes.putInt(PORTABLE_MAGIC).putLong(bitmap.buckets().size());
        bitmap.buckets().forEach((key, bucket) -> bucket.serialize(bytes.putInt(key)));
        return bytes.array();
    }

    /** A failure's message continues a sentence about the vector. */
    static Bitmap read(byte[] bytes, int offset, int length) {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes, offset, length));
        try {
            int bigEndian = in.readInt();
            int magic = Integer.reverseBytes(bigEndian);
            if (magic == PORTABLE_MAGIC) {
                return readBuckets(in, Long.reverseBytes(in.readLong()), true);
            }
            if (magic == NATIVE_MAGIC) {
                return readBuckets(in, Integer.reverseBytes(in.readInt()), false);
            }
            // The specification's own inline example has this byte order.
            if (bigEndian == NATIVE_MAGIC) {
                return readBuckets(in, in.readInt(), false);
            }
            throw new DeltaLogException("its magic number is " + magic + ", not " + PORTABLE_MAGIC);
        } catch (EOFException e) {
            throw new DeltaLogException("its bitmap is cut short", e);
        } catch (IOException | NegativeArraySizeException e) {
            throw new DeltaLogException("its bitmap is malformed (" + e + ")", e);
        }
    }

    /** Before each bucket stands its key in the portable format, and its size in the native one. */
    private static Bitmap readBuckets(DataInputStream in, long count, boolean keyed) throws IOException {
        check(count >= 0 && count <= in.available(), "a count of " + count + " buckets");
        TreeMap<Integer, RoaringBitmap> buckets = new TreeMap<>();
        int previous = -1;
        for (int index = 0; index < count; index++) {
            int prefix = Integer.reverseBytes(in.readInt());
            int key = keyed ? prefix : index;
            check(key > previous, "buckets out of order");
            previous = key;
            RoaringBitmap bucket = new RoaringBitmap();
            bucket.deserialize(in);
            checkContainers(bucket);
            if (!bucket.isEmpty()) {
                buckets.put(key, bucket);
            }
        }
        return new Bitmap(buckets);
    }

    /** RoaringBitmap trusts its input, and gives wrong answers from containers that are not in order. */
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
