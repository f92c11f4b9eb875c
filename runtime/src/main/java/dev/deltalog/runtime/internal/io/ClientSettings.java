package dev.deltalog.runtime.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.PrivilegedExceptionAction;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * All that a file system client is made from, as it was when a table was opened.
 *
 * @param configuration a copy that nobody changes
 * @param digest the same for two settings only if one client of a user can serve both
 */
record ClientSettings(URI uri, Configuration configuration, UserGroupInformation user, String digest) {
    static ClientSettings of(Configuration callers, Path path) throws IOException {
        Configuration configuration = new Configuration(callers);
        URI uri = fileSystemOf(path.toUri(), configuration);
        return new ClientSettings(
                uri, configuration, UserGroupInformation.getCurrentUser(), digest(uri, configuration));
    }

    /** Acts as the user who opened the table, whatever thread calls. */
    <T> T asUser(PrivilegedExceptionAction<T> action) throws IOException {
        try {
            return user.doAs(action);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while connecting to " + uri);
        }
    }

    /** Follows {@code fs.defaultFS} where Hadoop does. */
    private static URI fileSystemOf(URI uri, Configuration configuration) {
        if (uri.getScheme() != null && uri.getAuthority() != null) {
            return uri;
        }
        URI byDefault = FileSystem.getDefaultUri(configuration);
        return uri.getScheme() == null
                        || (uri.getScheme().equals(byDefault.getScheme()) && byDefault.getAuthority() != null)
                ? byDefault
                : uri;
    }

    private static String digest(URI uri, Configuration configuration) {
        Map<String, String> settings = new TreeMap<>();
        configuration.forEach(setting -> settings.put(setting.getKey(), setting.getValue()));
        // A value may refer to a system property, which can change.
        settings.putAll(configuration.getValByRegex("^fs\\."));
        // Some file systems, such as archives, belong to one path. They say so by turning off Hadoop's cache.
        boolean forOnePath = configuration.getBoolean("fs." + uri.getScheme() + ".impl.disable.cache", false);
        StringBuilder text = new StringBuilder()
                .append(System.identityHashCode(configuration.getClassLoader()))
                .append(' ')
                .append(forOnePath ? uri : uri.getScheme() + "://" + Objects.toString(uri.getRawAuthority(), ""));
        settings.forEach(
                (key, value) -> text.append('\0').append(key).append('\0').append(value));
        try {
            return HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256")
                            .digest(text.toString().getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every JDK has SHA-256", e);
        }
    }
}
