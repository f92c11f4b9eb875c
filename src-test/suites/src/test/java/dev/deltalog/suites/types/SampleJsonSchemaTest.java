package dev.deltalog.suites.types;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.deltalog.suites.arbitraries.Sample;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Example;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The sample's JSON Schema, judged by an independent validator. That one runs on Jackson 3. */
class SampleJsonSchemaTest {
    private final SchemaRegistry registry = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);
    private final ObjectNode document =
            (ObjectNode) JsonMapper.shared().readTree(getClass().getResourceAsStream("wire.schema.json"));

    @Example
    @net.jqwik.api.Tag("jackson3")
    void acceptsWhateverTheCodecsWrite() {
        Random random = new Random(1);
        new ModelArbitraries(new SampleLeaves()).byCodec().forEach((codec, values) -> {
            Schema schema = definition(codec.getClass().getSimpleName().replace("Json", ""));
            Sample.of(Map.of(codec, values)).generator(100).stream(random)
                    .limit(20)
                    .map(sample -> sample.value().json())
                    .forEach(json -> assertThat(schema.validate(json, InputFormat.JSON))
                            .as(json)
                            .isEmpty());
        });
    }

    @Tag("jackson3")
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Access  | "SECRET"
            Color   | 1
            Stripes | {"fills":[]}
            Stripes | [1]
            Shape   | {"radius":1}
            Shape   | {"type":"circle"}
            Circle  | {"type":"Dot","radius":1}
            Formula | {"op":"Sum"}
            Formula | {"op":"Negation","operand":{"op":"Term"}}
            Fill    | {"color":"BLACK","image":"urn:x"}
            Drawing | {"id":"123e4567-e89b-12d3-a456-426614174000","palette":[],"layers":{"a":null}}
            """)
    void refusesWhatTheCodecsRefuse(String type, String json) {
        assertThat(definition(type).validate(json, InputFormat.JSON)).isNotEmpty();
    }

    private Schema definition(String type) {
        return registry.getSchema(document.deepCopy().put("$ref", "#/$defs/" + type));
    }
}
