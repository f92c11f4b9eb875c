package dev.deltalog.cli;

import dev.deltalog.cli.internal.json.DeletedLog;
import dev.deltalog.cli.internal.json.Upkeep;
import dev.deltalog.cli.internal.json.UpkeepJson;
import dev.deltalog.model.Action;
import dev.deltalog.model.ActionJson;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.Secrets;
import dev.deltalog.runtime.CommitResult;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Prints the generated values of {@code dev.deltalog.cli.internal.json}. */
final class JsonPrinter {
    private JsonPrinter() {}

    /** Prints the members of these JSON objects as one line. */
    static void print(Terminal terminal, String... objects) {
        Map<String, JsonValue> members = new LinkedHashMap<>();
        for (String object : objects) {
            JsonObject.parse(object).asMap().forEach((name, value) -> members.put(name, withoutPasswords(value)));
        }
        terminal.line(JsonValue.of(JsonObject.copyOf(members)).toString());
    }

    /** Prints a line, and in it what the upkeep after the command's commit did. */
    static void print(Terminal terminal, String line, Optional<CommitResult> commit) {
        Upkeep upkeep = Upkeep.builder()
                .checkpointFailure(
                        commit.flatMap(CommitResult::getCheckpointFailure).map(Throwable::toString))
                .manifestFailure(
                        commit.flatMap(CommitResult::getManifestFailure).map(Throwable::toString))
                .logCleanup(commit.flatMap(CommitResult::getLogCleanup)
                        .map(cleanup -> DeletedLog.builder()
                                .numFiles(cleanup.getFiles().size())
                                .sizeInBytes(cleanup.getSizeInBytes())
                                .keptCheckpointVersion(cleanup.getKeptCheckpointVersion())
                                .failure(cleanup.getFailure().map(failure -> Secrets.hidePasswords(failure.toString())))
                                .build()))
                .build();
        print(terminal, line, UpkeepJson.toJson(upkeep));
    }

    static List<String> texts(Collection<?> values) {
        return values.stream().map(String::valueOf).toList();
    }

    /** The JSON of a known action, without the enclosing object that names its kind. */
    static String bodyText(Action action) {
        String line = ActionJson.write(action);
        return line.substring(line.indexOf(':') + 1, line.length() - 1);
    }

    /** Texts are our own locations and messages. Objects may be the log's actions, which stay whole. */
    private static JsonValue withoutPasswords(JsonValue value) {
        return value.asString()
                .map(text -> JsonValue.of(Secrets.hidePasswords(text)))
                .or(() -> value.asArray()
                        .map(all -> JsonValue.of(
                                all.stream().map(JsonPrinter::withoutPasswords).toList())))
                .orElse(value);
    }
}
