package dev.deltalog.cli;

import dev.deltalog.model.Action;
import dev.deltalog.model.ActionJson;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.Secrets;
import dev.deltalog.runtime.CommitResult;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** One object of the {@code --json} output. A value that is absent is left out. */
final class JsonLine {
    private final Map<String, JsonValue> members = new LinkedHashMap<>();

    /** The JSON of a known action, without the enclosing object that names its kind. */
    static JsonValue bodyOf(Action action) {
        return JsonObject.parse(ActionJson.write(action))
                .asMap()
                .values()
                .iterator()
                .next();
    }

    JsonLine put(String name, JsonValue value) {
        members.put(name, withoutPasswords(value));
        return this;
    }

    /** Texts are our own locations and messages. Objects may be the log's actions, which stay whole. */
    private static JsonValue withoutPasswords(JsonValue value) {
        return value.asString()
                .map(text -> JsonValue.of(Secrets.hidePasswords(text)))
                .or(() -> value.asArray()
                        .map(all -> JsonValue.of(
                                all.stream().map(JsonLine::withoutPasswords).toList())))
                .orElse(value);
    }

    JsonLine put(String name, String value) {
        return put(name, JsonValue.of(value));
    }

    JsonLine put(String name, long value) {
        return put(name, JsonValue.of(value));
    }

    JsonLine put(String name, boolean value) {
        return put(name, JsonValue.of(value));
    }

    <T> JsonLine put(String name, Optional<T> value, Function<T, JsonValue> toJson) {
        value.ifPresent(present -> put(name, toJson.apply(present)));
        return this;
    }

    <T> JsonLine put(String name, Collection<T> values, Function<T, JsonValue> toJson) {
        return put(name, JsonValue.of(values.stream().map(toJson).toList()));
    }

    /** Adds what the upkeep after a command's commit did. */
    JsonLine putUpkeep(Optional<CommitResult> result) {
        return put(
                        "checkpointFailure",
                        result.flatMap(CommitResult::getCheckpointFailure).map(Throwable::toString),
                        JsonValue::of)
                .put(
                        "manifestFailure",
                        result.flatMap(CommitResult::getManifestFailure).map(Throwable::toString),
                        JsonValue::of)
                .put(
                        "logCleanup",
                        result.flatMap(CommitResult::getLogCleanup),
                        cleanup -> new JsonLine()
                                .put("numFiles", cleanup.getFiles().size())
                                .put("sizeInBytes", cleanup.getSizeInBytes())
                                .put("keptCheckpointVersion", cleanup.getKeptCheckpointVersion(), JsonValue::of)
                                .put("failure", cleanup.getFailure().map(Throwable::toString), JsonValue::of)
                                .toValue());
    }

    JsonValue toValue() {
        return JsonValue.of(JsonObject.copyOf(members));
    }

    void printTo(Terminal terminal) {
        terminal.line(toValue().toString());
    }
}
