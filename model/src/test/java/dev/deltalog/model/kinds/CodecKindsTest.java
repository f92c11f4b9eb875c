package dev.deltalog.model.kinds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** The field types and options that the log's own schemas happen not to use, as a user's schema would. */
class CodecKindsTest {
    @Test
    void everyKindRoundTrips() throws IOException {
        String json =
                "{\"ratio\":0.5,\"any\":[1,{}],\"flags\":[true],\"maps\":[{\"k\":null}],\"formats\":[{\"provider\":\"orc\",\"options\":{}}],\"class\":7}";
        Kinds kinds = KindsJson.fromJson(json);
        assertThat(kinds.getFormats().get(0).getProvider()).isEqualTo("orc");
        assertThat(kinds.getRank()).isEqualTo(7);
        assertThat(new ObjectMapper().writeValueAsString(kinds)).isEqualTo(json);
    }

    @Test
    void aTypeThatIsNotExtensibleSkipsUnknownFieldsAndWritesItsDefaults() {
        Kinds kinds = KindsJson.fromJson("{\"new\":{\"a\":[1]},\"ratio\":2,\"formats\":[]}");
        assertThat(KindsJson.toJson(kinds)).isEqualTo("{\"ratio\":2.0,\"formats\":[],\"class\":1}");
    }

    @Test
    void aNumberThatJsonOrADoubleCannotHoldIsRefused() {
        assertThatThrownBy(() -> KindsJson.fromJson("{\"ratio\":1e999}"))
                .hasMessageContainingAll("field ratio", "out of range");
        assertThatThrownBy(
                        () -> KindsJson.toJson(Kinds.builder().ratio(Double.NaN).build()))
                .hasMessageContainingAll("ratio", "NaN");
    }
}
