package dev.deltalog.suites.model;

import static dev.deltalog.suites.model.JsonSchemaTest.REGISTRY;
import static dev.deltalog.suites.model.JsonSchemaTest.shipped;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import dev.deltalog.suites.arbitraries.Sample;
import java.util.HashMap;
import java.util.Map;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tag;

@Tag("jackson3")
class JsonSchemaPropertiesTest {
    private final Map<String, Schema> definitions = new HashMap<>();

    @Provide
    Arbitrary<Sample> samples() {
        return Sample.ofEveryType();
    }

    @Property(seed = "6", tries = 340, edgeCases = EdgeCasesMode.NONE)
    void acceptsWhateverTheCodecsWrite(@ForAll("samples") Sample sample) {
        Schema definition = definitions.computeIfAbsent(
                sample.value().getClass().getSimpleName(),
                name -> REGISTRY.getSchema(shipped().put("$ref", "#/$defs/" + name)));

        assertThat(definition.validate(sample.json(), InputFormat.JSON)).isEmpty();
    }
}
