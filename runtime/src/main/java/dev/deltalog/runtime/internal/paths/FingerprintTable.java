package dev.deltalog.runtime.internal.paths;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A set of fingerprints, or a map from each to a few numbers, in one array. A set of a million takes 32 MB. */
public final class FingerprintTable {

    private static final int KEY_WORDS = 2;

    // Open addressing. A slot is a key, followed by its values.
    private final int slotWords;
    private int slots = 8;
    private long[] words;
    private int size;

    /** A set. */
    public FingerprintTable() {
        this(0);
    }

    public FingerprintTable(int valuesPerKey) {
        slotWords = KEY_WORDS + valuesPerKey;
        words = new long[slots * slotWords];
    }

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public boolean contains(Fingerprint key) {
        return words[find(key.high(), key.low())] != 0;
    }

    public Optional<long[]> get(Fingerprint key) {
        int at = find(key.high(), key.low());
        return words[at] == 0
                ? Optional.empty()
                : Optional.of(Arrays.copyOfRange(words, at + KEY_WORDS, at + slotWords));
    }

    /** Sets the key's values, and returns whether the key is new. */
    public boolean add(Fingerprint key, long... values) {
        int at = find(key.high(), key.low());
        boolean isNew = words[at] == 0;
        words[at] = key.high();
        words[at + 1] = key.low();
        System.arraycopy(values, 0, words, at + KEY_WORDS, slotWords - KEY_WORDS);
        if (isNew && ++size > slots / 4 * 3) {
            grow();
        }
        return isNew;
    }

    Stream<Fingerprint> keys() {
        return IntStream.range(0, slots)
                .map(slot -> slot * slotWords)
                .filter(at -> words[at] != 0)
                .mapToObj(at -> new Fingerprint(words[at], words[at + 1]));
    }

    private int find(long high, long low) {
        for (int slot = (int) low; ; slot++) {
            int at = (slot & (slots - 1)) * slotWords;
            if (words[at] == 0 || (words[at] == high && words[at + 1] == low)) {
                return at;
            }
        }
    }

    private void grow() {
        long[] old = words;
        words = new long[Math.multiplyExact(old.length, 2)];
        slots *= 2;
        for (int at = 0; at < old.length; at += slotWords) {
            if (old[at] != 0) {
                System.arraycopy(old, at, words, find(old[at], old[at + 1]), slotWords);
            }
        }
    }
}
