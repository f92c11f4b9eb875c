package dev.deltalog.suites.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.expressions.Expressions;
import dev.deltalog.suites.support.Logs;
import dev.deltalog.suites.support.Reported;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ReportedCasesTest {
    static List<String> cases() throws IOException {
        try (Stream<Path> folders = Files.list(Reported.root())) {
            return folders.map(folder -> folder.getFileName().toString())
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void givesWhatItsCaseExpects(String name) throws IOException {
        JsonNode description = new ObjectMapper()
                .readTree(Reported.root().resolve(name).resolve("case.json").toFile());
        JsonNode expect = description.get("expect");
        if (expect.has("error")) {
            assertThatThrownBy(() -> Logs.paths(Reported.log(name).snapshot()))
                    .isInstanceOf(CorruptLogException.class)
                    .hasMessageContainingAll("commit 0 is missing", "checkpoint");
            return;
        }
        List<String> paths = new ArrayList<>();
        expect.get("paths").forEach(path -> paths.add(path.asText()));
        Snapshot snapshot = Reported.log(name).snapshot();
        assertThat(snapshot.getVersion()).isEqualTo(expect.get("version").asLong());
        assertThat(Logs.paths(snapshot)).containsExactlyInAnyOrderElementsOf(paths);
        for (JsonNode filter : description.path("filters")) {
            String predicate = filter.get("filter").asText();
            List<String> kept = snapshot.scan()
                    .filter(Expressions.parse(predicate))
                    .files()
                    .map(AddFile::getPath)
                    .toList();
            filter.get("needed").forEach(path -> assertThat(kept).as(predicate).contains(path.asText()));
        }
    }
}
