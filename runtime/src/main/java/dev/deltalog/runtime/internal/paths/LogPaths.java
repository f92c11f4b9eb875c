package dev.deltalog.runtime.internal.paths;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.internal.PercentCoding;
import dev.deltalog.model.internal.Utf8;
import dev.deltalog.runtime.internal.text.Texts;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Objects;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Converts between a path as the log spells it, a percent-encoded URI, and a location. Real logs hold paths that
 * {@link URI} rejects, so reading is done by hand.
 */
public final class LogPaths {
    private static final String UNESCAPED_MARKS = "/-._~=+,;@&$!'()*";
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private LogPaths() {}

    /** Undoes percent-encoding, once. A {@code +} stays, and so does a {@code %} that starts no escape of UTF-8. */
    public static String decode(String logged) {
        return PercentCoding.decode(logged);
    }

    /** Whether the logged path stands alone, rather than under the table's root. */
    public static boolean isAbsolute(String logged) {
        return logged.startsWith("/") || schemeLength(logged) > 0;
    }

    /** Where the logged path points. One that starts with a slash has no scheme: it is on the default file system. */
    public static Path resolve(Path root, String logged) {
        try {
            if (isAbsolute(logged)) {
                return absolute(logged);
            }
            URI base = root.toUri();
            String directory = base.getPath().endsWith("/") ? base.getPath() : base.getPath() + "/";
            return new Path(base.getScheme(), base.getAuthority(), directory + decode(logged));
        } catch (IllegalArgumentException e) {
            throw new DeltaLogException("The path " + Texts.quote(logged) + " is not a location: " + e.getMessage(), e);
        }
    }

    /** The path to log for a location: relative if it lies under the root, or is relative already; else absolute. */
    public static String encode(Path root, Path location) {
        URI uri = location.toUri();
        String relative = location.isUriPathAbsolute() ? relativize(root.toUri(), uri) : uri.getPath();
        if (relative != null) {
            return encode(relative);
        }
        String scheme = uri.getScheme() == null ? "" : uri.getScheme() + ":";
        String authority = uri.getRawAuthority() == null ? "" : "//" + uri.getRawAuthority();
        return scheme + authority + encode(uri.getPath());
    }

    /** Percent-encodes a plain path. Colons are escaped too, so that no reader takes a directory for a scheme. */
    public static String encode(String path) {
        if (!Utf8.canEncode(path)) {
            throw new DeltaLogException("The path " + Texts.quote(path) + " is not valid Unicode");
        }
        StringBuilder encoded = new StringBuilder(path.length());
        for (byte b : path.getBytes(StandardCharsets.UTF_8)) {
            char c = (char) (b & 0xFF);
            if (isAsciiLetter(c) || isAsciiDigit(c) || UNESCAPED_MARKS.indexOf(c) >= 0) {
                encoded.append(c);
            } else {
                encoded.append('%').append(HEX.toHexDigits(b));
            }
        }
        return encoded.toString();
    }

    private static @Nullable String relativize(URI root, URI location) {
        // A location with no scheme is on the default file system, which is seldom a remote root's.
        boolean sameStore = schemeOf(location).equalsIgnoreCase(schemeOf(root))
                && Objects.equals(location.getAuthority(), root.getAuthority());
        String directory = root.getPath().endsWith("/") ? root.getPath() : root.getPath() + "/";
        String path = location.getPath();
        return sameStore && path.startsWith(directory) && path.length() > directory.length()
                ? path.substring(directory.length())
                : null;
    }

    private static String schemeOf(URI uri) {
        return uri.getScheme() == null ? "file" : uri.getScheme();
    }

    private static Path absolute(String logged) {
        int schemeLength = schemeLength(logged);
        String scheme = schemeLength == 0 ? null : logged.substring(0, schemeLength);
        String rest = schemeLength == 0 ? logged : logged.substring(schemeLength + 1);
        if (!rest.startsWith("//")) {
            return new Path(scheme, null, decode(rest));
        }
        int slash = rest.indexOf('/', 2);
        String authority = decode(slash < 0 ? rest.substring(2) : rest.substring(2, slash));
        return new Path(
                scheme, authority.isEmpty() ? null : authority, slash < 0 ? "/" : decode(rest.substring(slash)));
    }

    /** The length of the scheme, or 0. A colon counts only before a slash, as in {@code s3a://} and {@code file:/}. */
    private static int schemeLength(String logged) {
        for (int i = 0; i < logged.length(); i++) {
            char c = logged.charAt(i);
            if (c == ':') {
                return logged.startsWith("/", i + 1) ? i : 0;
            }
            if (!isAsciiLetter(c) && (i == 0 || !(isAsciiDigit(c) || c == '+' || c == '-' || c == '.'))) {
                return 0;
            }
        }
        return 0;
    }

    private static boolean isAsciiLetter(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    }

    private static boolean isAsciiDigit(char c) {
        return c >= '0' && c <= '9';
    }
}
