package dev.deltalog.runtime.internal.jobs.unity;

import dev.deltalog.model.DeltaLogException;
import java.util.Optional;
import java.util.regex.Pattern;

/** The secret that a request carries. It is empty for a server that asks for none. */
final class BearerToken {
    private static final Pattern WRAPPED =
            Pattern.compile("(?is)[\\s\\p{Z}\\p{Cf}]*([\"']?)(?:Bearer\\s+)?(.*?)\\1[\\s\\p{Z}\\p{Cf}]*\\z");

    private final String value;

    /** Takes a token as people paste and save one: with a line end, in quotes, or after the word {@code Bearer}. */
    BearerToken(String text) {
        value = WRAPPED.matcher(text).replaceFirst("$2");
        // The HTTP client would refuse these too, but would quote the token.
        if (!value.chars().allMatch(c -> c > ' ' && c <= '~')) {
            throw new DeltaLogException(
                    "The catalog's token holds a space, a line break or a character outside ASCII. Give the token alone");
        }
    }

    Optional<String> header() {
        return value.isEmpty() ? Optional.empty() : Optional.of("Bearer " + value);
    }

    /** A server's text, which may repeat the request, made fit for a message. */
    String hideIn(String text) {
        return value.isEmpty() ? text : text.replace(value, "***");
    }
}
