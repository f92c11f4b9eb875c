package dev.deltalog.runtime.internal.paths;

import dev.deltalog.model.JsonValue;
import dev.deltalog.model.internal.json.JsonForm;
import dev.deltalog.model.internal.json.WireSchema;
import dev.deltalog.runtime.files.LogFile;
import java.util.stream.Stream;

/** In JSON, a log file is its name, after its directory if the kind depends on that. */
public final class NameForm implements JsonForm<LogFile> {
    @Override
    public JsonValue write(LogFile file) {
        return Stream.of("", NameParser.STAGED_COMMITS + "/", NameParser.SIDECARS + "/")
                .map(directory -> JsonValue.of(directory + file.name()))
                .filter(path -> read(path).equals(file))
                .findFirst()
                .orElseThrow();
    }

    @Override
    public LogFile read(JsonValue json) {
        String path = JsonForm.string(json);
        int slash = path.lastIndexOf('/');
        return NameParser.parse(path.substring(0, Math.max(slash, 0)), path.substring(slash + 1));
    }

    @Override
    public WireSchema jsonSchema(Class<?> type) {
        return WireSchema.ofString(type, "A file's path within the log's directory.");
    }
}
