package dev.deltalog.model.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltalog.model.internal.ByteWords;
import dev.deltalog.model.internal.Utf8;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A fixed list of field names, in which a name is found by its bytes, without being decoded. Thread-safe. */
public final class NameIndex {
    /** The index of a name that is not in the list. */
    public static final int OTHER = -1;

    /** Stands in for an index at the end of an object. */
    public static final int END = -2;

    private static final long ODD_MULTIPLIER = 0x9E3779B97F4A7C15L;

    @SuppressWarnings("ArrayRecordComponent") // Private, and never compared.
    private record Name(long head, byte[] utf8, int index) {}

    private final Map<String, Integer> byText = new HashMap<>();
    // Open addressing. Most of the table is empty, so that other names are refused at the first slot.
    private final @Nullable Name[] table;

    /** The names must differ. */
    public NameIndex(List<String> names) {
        table = new Name[Integer.highestOneBit(Math.max(8, names.size())) * 8];
        for (String name : names) {
            int index = byText.size();
            byText.put(name, index);
            if (Utf8.canEncode(name)) {
                add(name.getBytes(UTF_8), index);
            }
        }
    }

    private void add(byte[] utf8, int index) {
        byte[] padded = Arrays.copyOf(utf8, utf8.length + Long.BYTES);
        int slot = hash(padded, 0, utf8.length);
        while (table[slot & (table.length - 1)] != null) {
            slot++;
        }
        table[slot & (table.length - 1)] = new Name(ByteWords.first(padded, 0, utf8.length), utf8, index);
    }

    int indexOf(String name) {
        return byText.getOrDefault(name, OTHER);
    }

    /** The index of the name in a range of UTF-8, after whose start the array has at least a word. */
    int indexOf(byte[] bytes, int from, int to) {
        int length = to - from;
        long head = ByteWords.first(bytes, from, length);
        Name name;
        for (int slot = hash(bytes, from, to); (name = table[slot & (table.length - 1)]) != null; slot++) {
            if (name.head == head
                    && name.utf8.length == length
                    && (length <= Long.BYTES || Arrays.equals(name.utf8, 0, length, bytes, from, to))) {
                return name.index;
            }
        }
        return OTHER;
    }

    // Every word counts, since the names of a wide table often differ in a few digits alone.
    private static int hash(byte[] bytes, int from, int to) {
        long state = 0;
        for (int at = from; at < to; at += Long.BYTES) {
            state = (state ^ ByteWords.first(bytes, at, to - at)) * ODD_MULTIPLIER;
            state ^= state >>> Integer.SIZE;
        }
        return (int) ((state * ODD_MULTIPLIER) >>> Integer.SIZE);
    }
}
