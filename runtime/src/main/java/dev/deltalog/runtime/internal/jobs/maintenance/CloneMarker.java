package dev.deltalog.runtime.internal.jobs.maintenance;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.log.JsonRecordFiles;
import dev.deltalog.runtime.internal.paths.LogPaths;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.apache.hadoop.fs.Path;

/**
 * Tells a table's vacuum that a shallow clone names its files. This is a stored format.
 *
 * @param sourceVersion the version that was cloned, if this table is the source itself and not one that the source is a clone of
 * @param inCatalog whether only a catalog can give the clone's log
 */
record CloneMarker(Path location, String tableId, Optional<Long> sourceVersion, boolean inCatalog) {
    private static final String PREFIX = "clone-";
    private static final String SUFFIX = ".json";

    static boolean isMarker(StoredFile file) {
        return file.name().startsWith(PREFIX) && file.name().endsWith(SUFFIX);
    }

    /** Whether the folder has a marker of the table with this id. */
    static boolean isIn(MarkerFolder folder, String tableId) {
        return folder.list().stream().anyMatch(file -> file.name().startsWith(prefixOf(tableId)));
    }

    static CloneMarker read(MarkerFolder folder, StoredFile file) {
        JsonObject json = JsonRecordFiles.readObject(folder.storage(), file);
        Function<String, String> text = key -> json.get(key)
                .flatMap(JsonValue::asString)
                .filter(value -> !value.isEmpty())
                .orElseThrow(() -> new CorruptLogException(file + " has no " + key));
        return new CloneMarker(
                LogPaths.resolve(folder.tableRoot(), text.apply("location")),
                text.apply("tableId"),
                json.get("sourceVersion").flatMap(JsonValue::asLong),
                json.get("inCatalog").flatMap(JsonValue::asBoolean).orElse(false));
    }

    /** A name that no other marker has, since a table without live files can be the target of a clone again. */
    String newName() {
        return prefixOf(tableId) + UUID.randomUUID() + SUFFIX;
    }

    String toJson() {
        return JsonObject.empty()
                        .with("location", JsonValue.of(LogPaths.absolute(location)))
                        .with("tableId", JsonValue.of(tableId))
                        .with("sourceVersion", sourceVersion.map(JsonValue::of).orElse(JsonValue.NULL))
                        .with("inCatalog", JsonValue.of(inCatalog))
                + "\n";
    }

    /** An id may be any text, so the name has its hash. */
    private static String prefixOf(String tableId) {
        return PREFIX + UUID.nameUUIDFromBytes(tableId.getBytes(UTF_8)) + "-";
    }
}
