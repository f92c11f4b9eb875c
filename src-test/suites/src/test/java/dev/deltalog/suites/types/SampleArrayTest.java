package dev.deltalog.suites.types;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.OpenEnum;
import dev.deltalog.model.internal.json.RecordShape;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A type that is an array on the wire. */
class SampleArrayTest {
    private static final String JSON = "[{\"color\":\"BLACK\"},{}]";
    private static final Stripes STRIPES = Stripes.builder()
            .addFills(
                    Fill.builder().color(OpenEnum.of(Color.BLACK)).build(),
                    Fill.builder().build())
            .build();

    public record Typed(
            @JsonTypeInfo(use = JsonTypeInfo.Id.NAME) @JsonSubTypes(@JsonSubTypes.Type(Stripes.class))
            StripesSchema value) {}

    @Test
    void itHasNoObjectAroundIt() {
        assertThat(StripesJson.toJson(STRIPES)).isEqualTo(JSON);
        assertThat(StripesJson.fromJson(JSON)).isEqualTo(STRIPES);
        assertThatThrownBy(() -> StripesJson.fromJson("{\"fills\":[]}")).hasMessageContaining("expected an array");
        assertThatThrownBy(() -> StripesJson.fromJson("[{},{\"color\":1}]")).hasMessageContaining("[1].color");
    }

    @Test
    @Tag("jackson3")
    void bothJacksonsUseTheWireFormWithOrWithoutATypeId() throws IOException {
        ObjectMapper two = new ObjectMapper();
        var three = tools.jackson.databind.json.JsonMapper.shared();
        Typed typed = new Typed(STRIPES);
        String withId = "{\"value\":[\"Stripes\"," + JSON + "]}";

        assertThat(List.of(two.writeValueAsString(STRIPES), three.writeValueAsString(STRIPES)))
                .containsOnly(JSON);
        assertThat(List.of(two.readValue(JSON, Stripes.class), three.readValue(JSON, Stripes.class)))
                .containsOnly(STRIPES);
        assertThat(List.of(two.writeValueAsString(typed), three.writeValueAsString(typed)))
                .containsOnly(withId);
        assertThat(List.of(two.readValue(withId, Typed.class), three.readValue(withId, Typed.class)))
                .containsOnly(typed);
    }

    @Test
    void aShapeLeadsToItsElements() {
        List<RecordShape> seen = new ArrayList<>();

        DrawingJson.shape().forEachNested("background", JsonValue.parse(JSON), (shape, object) -> seen.add(shape));

        assertThat(seen).map(RecordShape::fields).containsExactly(FillJson.FIELDS, FillJson.FIELDS);
    }
}
