package dev.deltalog.runtime.internal.checksum;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.UnknownFields;
import dev.deltalog.model.VersionChecksum;
import dev.deltalog.runtime.internal.paths.CanonicalPaths;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Eight bytes for each live file of a small table, kept in its checksum. A commit alone does not tell whether an add is
 * new or a remove hits anything; these do, without a replay. The high half hashes the path, the low half the rest.
 */
public final class Fingerprints {
    /** Keeps a checksum under about 22 KB, as every reader loads it. */
    static final int MAX_FILES = 2_000;

    private static final String FIELD = "deltalogFingerprints";
    private static final long LOW_HALF = 0xFFFF_FFFFL;

    private final NavigableSet<Long> prints = new TreeSet<>();

    /** Those of a checksum, if it has them, lists all its files or has no files. */
    public static @Nullable Fingerprints of(VersionChecksum checksum, long version) {
        Fingerprints found = new Fingerprints();
        Optional<String> text = checksum.getUnknownFields().get(FIELD).flatMap(JsonValue::asString);
        // The version is there in case some other writer copies fields that it does not know.
        if (text.isPresent() && text.get().startsWith(version + ":")) {
            found.decode(text.get().substring(text.get().indexOf(':') + 1));
        } else {
            checksum.getAllFiles().ifPresent(files -> files.forEach(file -> found.add(LiveFile.of(file))));
        }
        return found.prints.size() == checksum.getNumFiles() ? found : null;
    }

    private void decode(String base64) {
        try {
            ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(base64));
            while (bytes.remaining() >= Long.BYTES) {
                prints.add(bytes.getLong());
            }
        } catch (IllegalArgumentException e) {
            prints.clear();
        }
    }

    UnknownFields encode(long version) {
        ByteBuffer bytes = ByteBuffer.allocate(prints.size() * Long.BYTES);
        prints.forEach(bytes::putLong);
        String text = version + ":" + Base64.getEncoder().encodeToString(bytes.array());
        return UnknownFields.of(UnknownFields.none().asObject().with(FIELD, JsonValue.of(text)));
    }

    /** False is certain: no live file has this path. */
    public boolean mayHoldPath(String loggedPath) {
        long first = pathHalf(loggedPath);
        return !prints.subSet(first, true, first | LOW_HALF, true).isEmpty();
    }

    /** Whether a live file is just so, down to the spelling of its path. */
    public boolean holds(LiveFile file) {
        return prints.contains(print(file));
    }

    int size() {
        return prints.size();
    }

    void add(LiveFile file) {
        prints.add(print(file));
    }

    void remove(LiveFile file) {
        prints.remove(print(file));
    }

    private static long print(LiveFile file) {
        String vector =
                file.deletionVector().map(DeletionVectorDescriptor::uniqueId).orElse("");
        String details = file.loggedPath() + "\n" + file.size() + "\n" + vector + "\n" + file.deletedRows() + "\n"
                + file.baseRowId().orElse(-1L) + "\n" + file.rowCommitVersion().orElse(-1L);
        return pathHalf(file.loggedPath()) | hash(details);
    }

    /** It leaves out scheme and authority, as writers differ in the default file system that fills them in. */
    private static long pathHalf(String loggedPath) {
        String path = CanonicalPaths.of(loggedPath, "file:///");
        int authority = path.indexOf("://");
        return hash(authority < 0 ? path : path.substring(path.indexOf('/', authority + 3))) << 32;
    }

    /** 32 bits of MD5, which is the same in every JVM and every release. */
    private static long hash(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).getLeastSignificantBits() & LOW_HALF;
    }
}
