package dev.deltalog.runtime.internal.paths;

import dev.deltalog.runtime.files.LogFile;
import dev.deltalog.runtime.files.LogFile.Encoding;
import org.jspecify.annotations.Nullable;

/** Parses the names of log files. It avoids regular expressions for speed, since a listing may be very long. */
public final class NameParser {
    public static final String STAGED_COMMITS = "_staged_commits";
    public static final String SIDECARS = "_sidecars";
    public static final String LAST_CHECKPOINT = "_last_checkpoint";

    private static final long NOT_A_NUMBER = -1;
    private static final String CHECKPOINT = ".checkpoint.";
    private static final String COMPACTED = ".compacted.json";
    private static final String JSON = ".json";
    private static final String PARQUET = ".parquet";

    private NameParser() {}

    public static LogFile parse(String directoryName, String name) {
        int dot = name.indexOf('.');
        long version = number(name, 0, dot);
        LogFile file =
                version == NOT_A_NUMBER ? null : versioned(version, name, dot, directoryName.equals(STAGED_COMMITS));
        if (file != null) {
            return file;
        }
        if (name.equals(LAST_CHECKPOINT)) {
            return new LogFile.LastCheckpoint();
        }
        boolean sidecar = directoryName.equals(SIDECARS) && name.endsWith(PARQUET) && !name.startsWith(".");
        return sidecar ? new LogFile.Sidecar(name) : new LogFile.Unknown(name);
    }

    private static @Nullable LogFile versioned(long version, String name, int dot, boolean staged) {
        if (restIs(name, dot, JSON)) {
            return staged ? null : new LogFile.Commit(version);
        }
        if (restIs(name, dot, ".crc")) {
            return new LogFile.Checksum(version);
        }
        int secondDot = name.indexOf('.', dot + 1);
        if (restIs(name, secondDot, JSON)) {
            String uuid = name.substring(dot + 1, secondDot);
            return staged && NameParts.isUuid(uuid) ? new LogFile.StagedCommit(version, uuid) : null;
        }
        if (name.startsWith(CHECKPOINT, dot)) {
            return checkpoint(version, name, secondDot);
        }
        long end = number(name, dot + 1, secondDot);
        return end > version && restIs(name, secondDot, COMPACTED) ? new LogFile.Compaction(version, end) : null;
    }

    private static @Nullable LogFile checkpoint(long version, String name, int dot) {
        if (restIs(name, dot, PARQUET)) {
            return new LogFile.ClassicCheckpoint(version);
        }
        int nextDot = name.indexOf('.', dot + 1);
        boolean json = restIs(name, nextDot, JSON);
        if (json || restIs(name, nextDot, PARQUET)) {
            String uuid = name.substring(dot + 1, nextDot);
            Encoding encoding = json ? Encoding.JSON : Encoding.PARQUET;
            return NameParts.isUuid(uuid) ? new LogFile.V2Checkpoint(version, uuid, encoding) : null;
        }
        int lastDot = name.lastIndexOf('.');
        long part = number(name, dot + 1, nextDot);
        long parts = number(name, nextDot + 1, lastDot);
        boolean valid = part >= 1 && part <= parts && parts <= Integer.MAX_VALUE && restIs(name, lastDot, PARQUET);
        return valid ? new LogFile.MultiPartCheckpoint(version, (int) part, (int) parts) : null;
    }

    private static boolean restIs(String name, int from, String rest) {
        return name.length() - from == rest.length() && name.startsWith(rest, from);
    }

    /** Parses ASCII digits. Any other character, or a value too large for a long, makes the text not a number. */
    private static long number(String text, int from, int to) {
        if (to <= from) {
            return NOT_A_NUMBER;
        }
        long value = 0;
        for (int i = from; i < to; i++) {
            int digit = text.charAt(i) - '0';
            if (digit < 0 || digit > 9 || value > (Long.MAX_VALUE - digit) / 10) {
                return NOT_A_NUMBER;
            }
            value = value * 10 + digit;
        }
        return value;
    }
}
