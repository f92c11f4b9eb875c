package dev.deltalog.model.internal.json;

import dev.deltalog.model.StringMap;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Builds the maps of one input, and reuses a recent one that is equal, since many files share a partition. */
public final class SharedMaps {
    private static final int SLOTS = 1024;

    // For a small commit, allocating the cache would cost more than it saves.
    private static final int MAPS_BEFORE_SHARING = 16;

    @SuppressWarnings("ArrayRecordComponent") // Private, and never compared.
    private record Known(@Nullable String[] entries, StringMap map) {}

    private @Nullable Known @Nullable [] recent;
    private @Nullable String[] entries = new String[8];
    private int length;
    private int hash;
    private int built;

    public void begin() {
        length = 0;
        hash = 0;
    }

    public void put(String key, @Nullable String value) {
        if (length == entries.length) {
            entries = Arrays.copyOf(entries, 2 * length);
        }
        entries[length++] = key;
        entries[length++] = value;
        hash = 31 * hash + Objects.hashCode(value);
    }

    public StringMap end() {
        if (length == 0) {
            return StringMap.of();
        }
        if (recent == null) {
            if (++built < MAPS_BEFORE_SHARING) {
                return StringMap.of(Arrays.copyOf(entries, length));
            }
            recent = new Known[SLOTS];
        }
        int slot = (hash * 0x9E3779B9) >>> (Integer.SIZE - Integer.numberOfTrailingZeros(SLOTS));
        Known known = recent[slot];
        if (known == null || !Arrays.equals(entries, 0, length, known.entries, 0, known.entries.length)) {
            @Nullable String[] copy = Arrays.copyOf(entries, length);
            known = new Known(copy, StringMap.of(copy));
            recent[slot] = known;
        }
        return known.map;
    }
}
