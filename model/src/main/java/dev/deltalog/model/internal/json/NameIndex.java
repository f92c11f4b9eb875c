package dev.deltalog.model.internal.json;

import dev.deltalog.model.internal.ByteWords;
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

    /** The bytes do not tell which name it is, since they stand for several characters. */
    static final int UNSURE = -3;

    private static final long ODD_MULTIPLIER = 0x9E3779B97F4A7C15L;

    @SuppressWarnings("ArrayRecordComponent") // Private, and never compared.
    private record Name(long head, byte[] narrow, int index) {}

    private final Map<String, Integer> byText = new HashMap<>();
    // Open addressing. Most of the table is empty, so that other names are refused at the first slot.
    private final @Nullable Name[] table;

    /** The names must differ. */
    public NameIndex(List<String> names) {
        table = new Name[Integer.highestOneBit(Math.max(8, names.size())) * 8];
        for (String name : names) {
            int index = byText.size();
            byText.put(name, index);
            add(
                    TextStrings.narrow(name, 0),
                    name.chars().allMatch(each -> each < TextStrings.TOO_WIDE) ? index : UNSURE);
        }
    }

    private void add(byte[] narrow, int index) {
        byte[] padded = Arrays.copyOf(narrow, narrow.length + Long.BYTES);
        if (indexOf(padded, 0, narrow.length) == UNSURE) {
            return;
        }
        int slot = hash(padded, 0, narrow.length);
        while (table[slot & (table.length - 1)] != null) {
            slot++;
        }
        table[slot & (table.length - 1)] = new Name(ByteWords.first(padded, 0, narrow.length), narrow, index);
    }

    int indexOf(String name) {
        return byText.getOrDefault(name, OTHER);
    }

    /** The index of the name in a range of {@linkplain TextStrings#narrow narrowed} text, after whose start the array has at least a word. */
    int indexOf(byte[] bytes, int from, int to) {
        int length = to - from;
        long head = ByteWords.first(bytes, from, length);
        Name name;
        for (int slot = hash(bytes, from, to); (name = table[slot & (table.length - 1)]) != null; slot++) {
            if (name.head == head
                    && name.narrow.length == length
                    && (length <= Long.BYTES || Arrays.equals(name.narrow, 0, length, bytes, from, to))) {
                return name.index;
            }
        }
        return OTHER;
    }

    // Every word counts, since the names of a wide table often differ in a few digits alone.
    private int hash(byte[] bytes, int from, int to) {
        long state = ByteWords.first(bytes, from, to - from) * ODD_MULTIPLIER;
        for (int at = from + Long.BYTES; at < to; at += Long.BYTES) {
            state = (Long.rotateLeft(state, Integer.SIZE) ^ ByteWords.first(bytes, at, to - at)) * ODD_MULTIPLIER;
        }
        // Only the highest bits of a product depend on all the bytes.
        return (int) (state >>> (Long.numberOfLeadingZeros(table.length) + 1));
    }
}
