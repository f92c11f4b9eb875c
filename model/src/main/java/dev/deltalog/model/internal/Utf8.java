package dev.deltalog.model.internal;

import dev.deltalog.model.DeltaLogException;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/**
 * Deals with lone surrogates. A Java string can hold half of a surrogate pair, and JSON can escape one, but UTF-8 cannot
 * encode it, and {@code String.getBytes} silently writes "?" in its place.
 */
public final class Utf8 {
    // A pattern matches code points, so this does not match either half of a complete pair.
    private static final Pattern LONE_SURROGATE = Pattern.compile("\\p{Cs}");
    private static final int QUOTED_LENGTH = 200;

    private Utf8() {}

    /** Whether every surrogate in the text is part of a pair. */
    public static boolean canEncode(String text) {
        // An encoder is too slow to run on every string of a checkpoint, and almost no string has a surrogate.
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                return StandardCharsets.UTF_8.newEncoder().canEncode(text);
            }
        }
        return true;
    }

    /** Encodes the text, or fails if it has a lone surrogate. */
    public static byte[] encode(String text) {
        if (!canEncode(text)) {
            throw new DeltaLogException("UTF-8 cannot store the half of a surrogate pair in \""
                    + escapeLoneSurrogates(text.substring(0, Math.min(text.length(), QUOTED_LENGTH))) + '"');
        }
        return text.getBytes(StandardCharsets.UTF_8);
    }

    /** Encodes JSON text. Lone surrogates, which come from writers that truncate a string bound, are escaped. */
    public static byte[] encodeJson(String json) {
        return escapeLoneSurrogates(json).getBytes(StandardCharsets.UTF_8);
    }

    /** Replaces each lone surrogate by its JSON escape, which keeps the meaning of JSON text. */
    public static String escapeLoneSurrogates(String json) {
        return canEncode(json)
                ? json
                : LONE_SURROGATE
                        .matcher(json)
                        .replaceAll(half ->
                                "\\\\u" + Integer.toHexString(half.group().charAt(0)));
    }
}
