package dev.deltalog.model.internal.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.deltalog.model.internal.ByteWords;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Gives one string for each recent field name, so that a name is not decoded and hashed again.  */
final class FieldNames {
    @SuppressWarnings("ArrayRecordComponent") // Private, and never compared.
    private record Name(long head, byte[] ascii, String text) {}

    private static final int SLOT_BITS = 7;

    private final @Nullable Name[] recent = new Name[1 << SLOT_BITS];

    /** The name in a range of ASCII bytes, after whose start the array has at least a word. */
    String of(byte[] bytes, int from, int to) {
        int length = to - from;
        long head = ByteWords.first(bytes, from, length);
        int slot = (int) (((head + length) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - SLOT_BITS));
        // A second slot keeps two names that clash from evicting each other in every line.
        Name first = recent[slot];
        if (first != null && matches(first, head, bytes, from, to)) {
            return first.text;
        }
        Name second = recent[slot ^ 1];
        if (second != null && matches(second, head, bytes, from, to)) {
            return second.text;
        }
        byte[] ascii = Arrays.copyOfRange(bytes, from, to);
        Name name = new Name(head, ascii, new String(ascii, ISO_8859_1));
        recent[first == null ? slot : slot ^ 1] = name;
        return name.text;
    }

    private static boolean matches(Name name, long head, byte[] bytes, int from, int to) {
        int length = name.ascii.length;
        return name.head == head
                && length == to - from
                && (length <= Long.BYTES || Arrays.equals(name.ascii, 0, length, bytes, from, to));
    }
}
