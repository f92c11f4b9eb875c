package dev.deltalog.runtime.internal.table;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.DeltaTimeTravelSpec;
import dev.deltalog.runtime.TimeTravelPath;
import dev.deltalog.runtime.internal.io.Storages;
import dev.deltalog.runtime.internal.log.TableRoots;
import java.nio.file.FileSystems;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.util.Locale;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Parses the paths by which users name tables, and their time travel suffixes. */
public final class TablePaths {
    private static final String TIMESTAMP_PATTERN = "uuuuMMddHHmmssSSS";

    private TablePaths() {}

    static Path parse(String path) {
        try {
            return new Path(path);
        } catch (IllegalArgumentException e) {
            throw new DeltaLogException("\"" + path + "\" is not a path or URI: " + e.getMessage(), e);
        }
    }

    static Path of(java.nio.file.Path path) {
        if (!path.getFileSystem().equals(FileSystems.getDefault())) {
            throw new DeltaLogException(
                    path.toUri() + " is not on local disk. Name another store by its URI, as a String");
        }
        return new Path("file", null, path.toAbsolutePath().toString());
    }

    public static TimeTravelPath splitTimeTravel(Configuration configuration, String path, ZoneId zone) {
        int at = path.lastIndexOf('@');
        String suffix = path.substring(at + 1);
        boolean isVersion = (suffix.startsWith("v") || suffix.startsWith("V")) && isDigits(suffix.substring(1));
        boolean isTimestamp = suffix.length() == TIMESTAMP_PATTERN.length() && isDigits(suffix);
        if (at <= 0
                || !(isVersion || isTimestamp)
                || Storages.forPath(configuration, parse(path)).exists(parse(path))) {
            return new TimeTravelPath(path, null);
        }
        return new TimeTravelPath(
                path.substring(0, at), isVersion ? version(path, suffix) : instant(path, suffix, zone));
    }

    public static Optional<Path> rootAbove(Configuration configuration, Path path) {
        return TableRoots.above(Storages.forPath(configuration, path), path);
    }

    private static DeltaTimeTravelSpec version(String path, String suffix) {
        try {
            return DeltaTimeTravelSpec.ofVersion(Long.parseLong(suffix.substring(1)));
        } catch (NumberFormatException e) {
            throw new DeltaLogException("the version in " + path + " is too large: the limit is " + Long.MAX_VALUE, e);
        }
    }

    private static DeltaTimeTravelSpec instant(String path, String suffix, ZoneId zone) {
        try {
            DateTimeFormatter format =
                    DateTimeFormatter.ofPattern(TIMESTAMP_PATTERN, Locale.ROOT).withResolverStyle(ResolverStyle.STRICT);
            return DeltaTimeTravelSpec.ofTimestamp(
                    LocalDateTime.parse(suffix, format).atZone(zone).toInstant());
        } catch (DateTimeException e) {
            String cause = e.getCause() == null ? e.getMessage() : e.getCause().getMessage();
            throw new DeltaLogException("the timestamp in " + path + " is not a valid yyyyMMddHHmmssSSS: " + cause, e);
        }
    }

    private static boolean isDigits(String text) {
        return !text.isEmpty() && text.chars().allMatch(c -> c >= '0' && c <= '9');
    }
}
