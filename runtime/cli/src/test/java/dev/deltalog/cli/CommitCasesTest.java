package dev.deltalog.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.runtime.files.LogFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Small commits after which another engine misread the table or refused it. Each is now refused or put right. */
class CommitCasesTest {
    @TempDir
    Path root;

    static Stream<Named<JsonObject>> cases() throws IOException {
        try (InputStream lines = CommitCasesTest.class.getResourceAsStream("/commit-cases.jsonl")) {
            return new String(lines.readAllBytes(), UTF_8)
                    .lines()
                    .map(JsonObject::parse)
                    .map(sample -> Named.of(text(sample, "name"), sample));
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void holds(JsonObject sample) throws IOException {
        List<JsonValue> log = list(sample, "log");
        Path directory = Files.createDirectories(root.resolve("_delta_log"));
        for (int version = 0; version < log.size(); version++) {
            Files.writeString(
                    directory.resolve(new LogFile.Commit(version).name()),
                    lines(log.get(version).asArray().orElseThrow()));
        }
        Object[] words = Stream.concat(Stream.of("commit", root, "-"), texts(sample, "options").stream())
                .toArray();

        Run run = Run.withInput(lines(list(sample, "commit")), words);

        Path commit = directory.resolve(new LogFile.Commit(log.size()).name());
        if (text(sample, "expect").equals("refused")) {
            assertThat(run.errorWithStatus(1).strip()).matches(".* \\[[a-z0-9-]+]");
            assertThat(commit).doesNotExist();
            return;
        }
        // Where either outcome would do, the commit is put right.
        run.output();
        String written =
                String.join("\n", Files.readAllLines(commit).stream().skip(1).toList());
        texts(sample, "has").forEach(part -> assertThat(written).contains(part));
        texts(sample, "lacks").forEach(part -> assertThat(written).doesNotContain(part));
    }

    private static String text(JsonObject sample, String key) {
        return sample.get(key).flatMap(JsonValue::asString).orElseThrow();
    }

    private static List<JsonValue> list(JsonObject sample, String key) {
        return sample.get(key).flatMap(JsonValue::asArray).orElse(List.of());
    }

    private static List<String> texts(JsonObject sample, String key) {
        return list(sample, key).stream()
                .map(value -> value.asString().orElseThrow())
                .toList();
    }

    private static String lines(List<JsonValue> actions) {
        return actions.stream().map(action -> action + "\n").collect(Collectors.joining());
    }
}
