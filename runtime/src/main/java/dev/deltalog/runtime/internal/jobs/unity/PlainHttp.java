package dev.deltalog.runtime.internal.jobs.unity;

import dev.deltalog.model.DeltaLogException;
import java.util.regex.Pattern;

/** Keeps tokens and storage credentials off connections that others on the network can read. */
final class PlainHttp {
    /** A name other than this one could resolve to any address. */
    private static final Pattern LOOPBACK = Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|\\[::1]");

    private PlainHttp() {}

    static boolean isLoopback(String host) {
        return LOOPBACK.matcher(host).matches();
    }

    /** Fails if the URL is {@code http://} and leaves this machine. */
    static void refuse(String url, String secret) {
        if (url.regionMatches(true, 0, "http://", 0, "http://".length())) {
            String host = url.substring("http://".length())
                    .replaceFirst("[/?#].*", "")
                    .replaceFirst(".*@", "")
                    .replaceFirst(":\\d*$", "");
            if (!isLoopback(host)) {
                throw new DeltaLogException("Will not send " + secret + " in the clear, over http://" + host
                        + ". Use https, or accept that with --allow-http or UnityCatalog.withPlainHttp()");
            }
        }
    }
}
