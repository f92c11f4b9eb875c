package dev.deltalog.suites.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.deltalog.model.ActionJson;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.SetTransaction;
import dev.deltalog.model.SingleAction;
import dev.deltalog.suites.arbitraries.Sample;
import java.util.List;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tag;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Tagged, because Jackson 3 cannot run beside the annotations of the oldest Jackson 2 that we support. */
@Tag("jackson3")
class Jackson3Test {
    private static final JsonMapper MAPPER = new JsonMapper();
    private static final String LINE = "{\"txn\":{\"appId\":\"a\",\"version\":3,\"note\":[1,null]}}";

    public record Batch(String name, List<SingleAction> lines) {}

    public record Typed(
            @JsonTypeInfo(use = JsonTypeInfo.Id.CLASS) SetTransaction txn) {}

    @Provide
    Arbitrary<Sample> samples() {
        return Sample.ofEveryType();
    }

    @Property(seed = "5", tries = 340, edgeCases = EdgeCasesMode.NONE)
    void aPlainMapperUsesTheWireForm(@ForAll("samples") Sample sample) {
        assertThat(MAPPER.writeValueAsString(sample.value())).isEqualTo(sample.json());
        assertThat(MAPPER.readValue(sample.json(), sample.value().getClass())).isEqualTo(sample.value());
    }

    @Example
    void valuesNestInAUsersClass() {
        Batch batch = new Batch("b", List.of(ActionJson.read(LINE), ActionJson.read("{}")));
        String json = "{\"name\":\"b\",\"lines\":[" + LINE + ",{}]}";

        assertThat(MAPPER.writeValueAsString(batch)).isEqualTo(json);
        assertThat(MAPPER.readValue(json, Batch.class)).isEqualTo(batch);
    }

    @Example
    void valuesPassThroughTrees() {
        SingleAction line = ActionJson.read(LINE);

        assertThat(MAPPER.<JsonNode>valueToTree(line)).isEqualTo(MAPPER.readTree(LINE));
        assertThat(MAPPER.treeToValue(MAPPER.readTree(LINE), SingleAction.class))
                .isEqualTo(line);
    }

    @Example
    void aTypeIdGoesBesideTheFields() {
        Typed typed = new Typed(ActionJson.read(LINE).getTxn().orElseThrow());

        String json = MAPPER.writeValueAsString(typed);

        assertThat(json).contains("\"@class\":\"dev.deltalog.model.SetTransaction\",\"appId\":\"a\"");
        assertThat(MAPPER.readValue(json, Typed.class)).isEqualTo(typed);
    }

    @Example
    void aWrongTypeIsRefusedByName() {
        assertThatThrownBy(() -> MAPPER.readValue("{\"txn\":{\"appId\":\"a\",\"version\":\"3\"}}", SingleAction.class))
                .isInstanceOf(DatabindException.class)
                .hasCauseInstanceOf(DeltaLogException.class)
                .hasMessageContaining("field txn.version: expected an integer");
    }
}
