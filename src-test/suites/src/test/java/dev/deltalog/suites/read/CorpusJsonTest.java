package dev.deltalog.suites.read;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.deltalog.model.ActionJson;
import dev.deltalog.model.ActionReader;
import dev.deltalog.model.SingleAction;
import dev.deltalog.model.VersionChecksum;
import dev.deltalog.suites.support.Corpus;
import dev.deltalog.suites.support.Logs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Real JSON passes through the model unchanged. */
class CorpusJsonTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    @Test
    void everyLineIsWrittenBackAsTheSameTree() throws IOException {
        List<Path> files = filesEndingIn(".json");
        for (Path file : files) {
            List<String> lines = Files.readAllLines(file).stream()
                    .filter(line -> !line.isBlank())
                    .toList();
            try (ActionReader reader = ActionReader.of(Files.newInputStream(file), file.toString())) {
                List<SingleAction> actions = reader.stream().toList();
                assertThat(actions).as("%s", file).hasSameSizeAs(lines);
                for (int i = 0; i < lines.size(); i++) {
                    assertSameTree(ActionJson.write(actions.get(i)), lines.get(i), file);
                    assertThat(ActionJson.read(lines.get(i))).isEqualTo(actions.get(i));
                }
            }
        }
        assertThat(files).isNotEmpty();
    }

    @Test
    void everyChecksumIsWrittenBackAsTheSameTree() throws IOException {
        List<Path> files = filesEndingIn(".crc");
        for (Path file : files) {
            String text = Files.readString(file);
            assertSameTree(JSON.writeValueAsString(JSON.readValue(text, VersionChecksum.class)), text, file);
        }
        assertThat(files).isNotEmpty();
    }

    private static List<Path> filesEndingIn(String suffix) {
        return Logs.filesBelow(Corpus.root().resolve("tables")).stream()
                .filter(file -> file.toString().contains("_delta_log")
                        && file.toString().endsWith(suffix))
                .toList();
    }

    private static void assertSameTree(String written, String original, Path file) throws IOException {
        assertThat(JSON.readTree(written)).as("%s", file).isEqualTo(withoutNullFields(JSON.readTree(original), 2));
    }

    // Only an action's own fields: further down, a null is a value of a map or of free-form JSON, and must survive.
    private static JsonNode withoutNullFields(JsonNode node, int levels) {
        if (levels > 0 && node instanceof ObjectNode object) {
            object.properties().removeIf(field -> field.getValue().isNull());
            object.forEach(child -> withoutNullFields(child, levels - 1));
        }
        return node;
    }
}
