package dev.deltalog.runtime.internal.parquet.format;

import dev.deltalog.model.DeltaLogException;
import java.nio.charset.StandardCharsets;

/** A commit's JSON can escape half of a surrogate pair, but UTF-8 cannot hold one, and Java would write "?" for it. */
public final class Utf8 {
    private static final int QUOTED_LENGTH = 200;

    private Utf8() {}

    public static boolean canHold(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                return text.codePoints().noneMatch(Utf8::isHalfAPair);
            }
        }
        return true;
    }

    static byte[] of(String text) {
        if (!canHold(text)) {
            throw new DeltaLogException("Parquet cannot store the half of a surrogate pair in \""
                    + text.substring(0, Math.min(text.length(), QUOTED_LENGTH)) + '"');
        }
        return text.getBytes(StandardCharsets.UTF_8);
    }

    /** Escapes such halves, which keeps the JSON's meaning. They come from writers that cut a string bound short. */
    public static byte[] ofJson(String json) {
        if (canHold(json)) {
            return json.getBytes(StandardCharsets.UTF_8);
        }
        StringBuilder escaped = new StringBuilder();
        json.codePoints()
                .forEach(point -> escaped.append(
                        isHalfAPair(point) ? "\\u" + Integer.toHexString(point) : Character.toString(point)));
        return escaped.toString().getBytes(StandardCharsets.UTF_8);
    }

    private static boolean isHalfAPair(int codePoint) {
        return codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE;
    }
}
