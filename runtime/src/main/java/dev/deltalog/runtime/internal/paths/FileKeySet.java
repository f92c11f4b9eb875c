package dev.deltalog.runtime.internal.paths;

import dev.deltalog.model.Bytes;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.internal.io.concurrent.HeapShare;
import dev.deltalog.runtime.internal.io.concurrent.MemoryBudget;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/**
 * A set of logical files, such as those that newer commits have added or removed. The keys are packed into a few
 * arrays. That takes half the memory of a hash set, and is cheap for the garbage collector. Keys beyond
 * the set's share of the heap are kept as fingerprints, which are slower but several times smaller. Several threads may read the set once nothing more is added.
 */
public final class FileKeySet {

    private static final int FIRST_CHUNK_BYTES = 1 << 10;
    private static final int MAX_CHUNK_BYTES = 1 << 18;
    private static final int LENGTH_BYTES = Integer.BYTES;
    private static final int TABLE_BYTES_PER_KEY = 32;
    private static final int FINGERPRINT = -1;
    private static final int FINGERPRINT_BYTES = 2 * Long.BYTES;

    // Each key is stored as its length followed by its bytes.
    private final List<byte[]> chunks = new ArrayList<>();
    // How much is used of each chunk but the last, and of the last.
    private final List<Integer> ends = new ArrayList<>();
    private int used;

    // The table uses open addressing. A used slot holds a non-zero hash, and the chunk and offset of its key.
    private int[] hashes = new int[16];
    private long[] places = new long[16];
    private int size;

    private final MemoryBudget budget;
    private long bytesLeft;
    private final FingerprintTable overflow = new FingerprintTable();

    public FileKeySet(MemoryBudget budget) {
        this.budget = budget;
        this.bytesLeft = budget.bytes(HeapShare.FILE_KEYS);
    }

    public boolean isEmpty() {
        return size == 0 && overflow.isEmpty();
    }

    public boolean contains(FileKey key) {
        return hashes[slotOf(key)] != 0 || (!overflow.isEmpty() && overflow.contains(Fingerprint.of(key)));
    }

    /** Returns whether the key is new. */
    public boolean add(FileKey key) {
        int slot = slotOf(key);
        if (hashes[slot] != 0) {
            return false;
        }
        if (bytesLeft <= 0) {
            budget.overflowed(HeapShare.FILE_KEYS);
            return overflow.add(Fingerprint.of(key));
        }
        bytesLeft -= key.bytes.length + TABLE_BYTES_PER_KEY;
        hashes[slot] = nonZeroHash(key);
        places[slot] = store(key.bytes);
        if (++size > hashes.length / 8 * 5) {
            grow();
        }
        return true;
    }

    /** The stored form: blocks of entries. An entry is a key's length and bytes, or -1 and a fingerprint. Numbers are little-endian. */
    public List<Bytes> pack() {
        List<Bytes> blocks = new ArrayList<>();
        for (int chunk = 0; chunk < chunks.size(); chunk++) {
            blocks.add(Bytes.copyOf(Arrays.copyOf(chunks.get(chunk), chunk < ends.size() ? ends.get(chunk) : used)));
        }
        Iterator<Fingerprint> rest = overflow.keys().iterator();
        while (rest.hasNext()) {
            ByteBuffer block = ByteBuffer.allocate(MAX_CHUNK_BYTES).order(ByteOrder.LITTLE_ENDIAN);
            while (rest.hasNext() && block.remaining() >= LENGTH_BYTES + FINGERPRINT_BYTES) {
                Fingerprint key = rest.next();
                block.putInt(FINGERPRINT).putLong(key.high()).putLong(key.low());
            }
            blocks.add(Bytes.copyOf(Arrays.copyOf(block.array(), block.position())));
        }
        return blocks;
    }

    /** Reads what {@link #pack} wrote. No length is trusted, so the set is never much larger than the blocks. */
    public static FileKeySet unpack(List<Bytes> blocks, MemoryBudget budget) {
        FileKeySet set = new FileKeySet(budget);
        for (Bytes bytes : blocks) {
            ByteBuffer block = ByteBuffer.wrap(bytes.toByteArray()).order(ByteOrder.LITTLE_ENDIAN);
            while (block.hasRemaining()) {
                int length = block.remaining() < LENGTH_BYTES ? Integer.MAX_VALUE : block.getInt();
                if (length == FINGERPRINT && block.remaining() >= FINGERPRINT_BYTES) {
                    set.overflow.add(new Fingerprint(block.getLong(), block.getLong()));
                } else if (length >= 0 && length <= block.remaining()) {
                    byte[] key = new byte[length];
                    block.get(key);
                    set.add(new FileKey(key));
                } else {
                    throw new DeltaLogException("the split is malformed: a superseded key does not fit its block");
                }
            }
        }
        return set;
    }

    private static int nonZeroHash(FileKey key) {
        return key.hashCode() | Integer.MIN_VALUE;
    }

    private int slotOf(FileKey key) {
        int hash = nonZeroHash(key);
        int mask = hashes.length - 1;
        int slot = hash & mask;
        while (hashes[slot] != 0 && !(hashes[slot] == hash && holds(places[slot], key.bytes))) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private boolean holds(long place, byte[] key) {
        byte[] chunk = chunks.get((int) (place >>> Integer.SIZE));
        int offset = (int) place;
        int length = 0;
        for (int i = 0; i < LENGTH_BYTES; i++) {
            length |= (chunk[offset++] & 0xFF) << (Byte.SIZE * i);
        }
        return Arrays.equals(chunk, offset, offset + length, key, 0, key.length);
    }

    private long store(byte[] key) {
        int capacity = chunks.isEmpty() ? 0 : chunks.get(chunks.size() - 1).length;
        int needed = LENGTH_BYTES + key.length;
        if (needed > capacity - used) {
            int usual = Math.max(FIRST_CHUNK_BYTES, 2 * Math.min(capacity, MAX_CHUNK_BYTES / 2));
            if (!chunks.isEmpty()) {
                ends.add(used);
            }
            chunks.add(new byte[Math.max(usual, needed)]);
            used = 0;
        }
        byte[] chunk = chunks.get(chunks.size() - 1);
        long place = (long) (chunks.size() - 1) << Integer.SIZE | used;
        for (int i = 0; i < LENGTH_BYTES; i++) {
            chunk[used++] = (byte) (key.length >>> (Byte.SIZE * i));
        }
        System.arraycopy(key, 0, chunk, used, key.length);
        used += key.length;
        return place;
    }

    private void grow() {
        int[] oldHashes = hashes;
        long[] oldPlaces = places;
        hashes = new int[2 * oldHashes.length];
        places = new long[hashes.length];
        int mask = hashes.length - 1;
        for (int old = 0; old < oldHashes.length; old++) {
            if (oldHashes[old] != 0) {
                int slot = oldHashes[old] & mask;
                while (hashes[slot] != 0) {
                    slot = (slot + 1) & mask;
                }
                hashes[slot] = oldHashes[old];
                places[slot] = oldPlaces[old];
            }
        }
    }
}
