package dev.deltalog.runtime.internal.paths;

import dev.deltalog.model.internal.PercentCoding;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;

/** The one spelling of a logged path under which actions are matched. It is compared, and never shown or written. */
public final class CanonicalPaths {
    private CanonicalPaths() {}

    /** Decoded once and normalised. A relative path stays relative, and any other gets a scheme and an authority. */
    public static String of(String logged, String defaultFileSystem) {
        int schemeEnd = schemeEnd(logged);
        if (schemeEnd < 0 && !logged.startsWith("/")) {
            return normalize(PercentCoding.decode(logged));
        }
        String origin = schemeEnd < 0 ? defaultFileSystem : logged;
        int pathStart = schemeEnd < 0 ? 0 : authorityEnd(logged, schemeEnd);
        return schemeAndAuthority(origin) + "/" + normalize(PercentCoding.decode(logged.substring(pathStart)));
    }

    private static String schemeAndAuthority(String uri) {
        int schemeEnd = schemeEnd(uri);
        if (schemeEnd < 0) {
            return "file://";
        }
        int authorityEnd = authorityEnd(uri, schemeEnd);
        String authority = authorityEnd > schemeEnd + 1 ? uri.substring(schemeEnd + 3, authorityEnd) : "";
        return (uri.substring(0, schemeEnd) + "://" + authority).toLowerCase(Locale.ROOT);
    }

    /** The position of the colon in "scheme:/", or -1. */
    private static int schemeEnd(String uri) {
        int colon = uri.indexOf(':');
        if (colon <= 0 || !uri.startsWith("/", colon + 1)) {
            return -1;
        }
        for (int i = 0; i < colon; i++) {
            char c = uri.charAt(i);
            boolean letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
            if (!letter && (i == 0 || "0123456789+-.".indexOf(c) < 0)) {
                return -1;
            }
        }
        return colon;
    }

    private static int authorityEnd(String uri, int schemeEnd) {
        if (!uri.startsWith("//", schemeEnd + 1)) {
            return schemeEnd + 1;
        }
        int slash = uri.indexOf('/', schemeEnd + 3);
        return slash < 0 ? uri.length() : slash;
    }

    /** Without empty and dot segments, and so without a leading slash. */
    private static String normalize(String path) {
        if (isNormal(path)) {
            return path;
        }
        Deque<String> segments = new ArrayDeque<>();
        for (String segment : path.split("/", -1)) {
            if (segment.equals("..")
                    && !segments.isEmpty()
                    && !segments.getLast().equals("..")) {
                segments.removeLast();
            } else if (!segment.isEmpty() && !segment.equals(".")) {
                segments.addLast(segment);
            }
        }
        return String.join("/", segments);
    }

    private static boolean isNormal(String path) {
        int start = 0;
        while (start < path.length() && path.charAt(start) != '/' && path.charAt(start) != '.') {
            start = path.indexOf('/', start) + 1;
            if (start == 0) {
                return true;
            }
        }
        return false;
    }
}
