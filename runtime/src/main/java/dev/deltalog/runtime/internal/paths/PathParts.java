package dev.deltalog.runtime.internal.paths;

/**
 * A logged path, split into scheme, authority and path, and still percent-encoded. Real logs hold paths that
 * {@link java.net.URI} rejects, such as those with a plain space, so they are parsed here instead.
 *
 * @param scheme empty if the path has none, and likewise {@code authority}
 */
record PathParts(String scheme, String authority, String path) {
    static PathParts of(String logged) {
        int colon = schemeLength(logged);
        if (colon == 0) {
            return new PathParts("", "", logged);
        }
        String scheme = logged.substring(0, colon);
        if (!logged.startsWith("://", colon)) {
            return new PathParts(scheme, "", logged.substring(colon + 1));
        }
        int start = colon + "://".length();
        int slash = logged.indexOf('/', start);
        return slash < 0
                ? new PathParts(scheme, logged.substring(start), "/")
                : new PathParts(scheme, logged.substring(start, slash), logged.substring(slash));
    }

    /** Whether the path is absolute, rather than relative to the table's root. */
    boolean isAbsolute() {
        return path.startsWith("/");
    }

    /**
     * Returns 0 if there is no scheme. A colon ends a scheme only before a slash, as in {@code s3a://} and
     * {@code file:/}.
     */
    private static int schemeLength(String logged) {
        int colon = logged.indexOf(':');
        if (colon <= 0 || !logged.startsWith("/", colon + 1)) {
            return 0;
        }
        for (int i = 0; i < colon; i++) {
            char c = logged.charAt(i);
            boolean letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
            if (!letter && (i == 0 || "0123456789+-.".indexOf(c) < 0)) {
                return 0;
            }
        }
        return colon;
    }
}
