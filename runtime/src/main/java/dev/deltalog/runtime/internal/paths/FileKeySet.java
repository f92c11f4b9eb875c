package dev.deltalog.runtime.internal.paths;

import dev.deltalog.runtime.internal.io.concurrent.HeapShare;
import dev.deltalog.runtime.internal.io.concurrent.MemoryBudget;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A set of logical files, such as those that newer commits have added or removed. The keys are packed into a few
 * arrays. That takes half the memory of a hash set, is cheap for the garbage collector, and serializes quickly. Keys beyond
 * the set's share of the heap are kept as fingerprints, which are slower but several times smaller. Several threads may read the set once nothing more is added.
 */
public final class FileKeySet implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final int FIRST_CHUNK_BYTES = 1 << 10;
    private static final int MAX_CHUNK_BYTES = 1 << 18;
    private static final int LENGTH_BYTES = Integer.BYTES;
    private static final int TABLE_BYTES_PER_KEY = 32;

    // Each key is stored as its length followed by its bytes.
    private final List<byte[]> chunks = new ArrayList<>();
    private int used;

    // The table uses open addressing. A used slot holds a non-zero hash, and the chunk and offset of its key.
    private int[] hashes = new int[16];
    private long[] places = new long[16];
    private int size;

    // A set that was serialized is only read.
    private final transient MemoryBudget budget;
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
