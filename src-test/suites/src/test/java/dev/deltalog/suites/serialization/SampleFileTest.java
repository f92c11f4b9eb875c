package dev.deltalog.suites.serialization;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import java.io.File;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import net.jqwik.api.Example;

/** Saves the JSON of every public value by its declared type, for the Spring service in {@code src-test/spring}. */
class SampleFileTest {
    @Example
    void savesSamplesOfEveryPublicValue() throws IOException {
        ObjectMapper mapper = new ObjectMapper();
        ObjectWriter ascii = mapper.writer().with(JsonWriteFeature.ESCAPE_NON_ASCII);
        Map<String, Set<String>> samples = new TreeMap<>();
        List<SampleKind> kinds = SerializationContract.oneOfEachKind().generator(100).stream(new Random(1))
                .limit(100)
                .flatMap(sample -> sample.value().stream())
                .filter(kind ->
                        kind.type() instanceof Class<?> type && !type.getName().startsWith("dev.deltalog.suites."))
                .toList();
        for (SampleKind kind : kinds) {
            samples.computeIfAbsent(kind.declared().getName(), name -> new LinkedHashSet<>())
                    .add(ascii.forType(kind.declared()).writeValueAsString(kind.value()));
        }

        assertThat(samples).hasSizeGreaterThan(50);
        mapper.writeValue(new File("target/samples.json"), samples);
    }
}
