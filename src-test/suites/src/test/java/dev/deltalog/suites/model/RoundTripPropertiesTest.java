package dev.deltalog.suites.model;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.deltalog.model.ActionJson;
import dev.deltalog.model.ActionReader;
import dev.deltalog.model.Extensible;
import dev.deltalog.model.SingleAction;
import dev.deltalog.suites.arbitraries.LeafArbitraries;
import dev.deltalog.suites.arbitraries.ModelArbitraries;
import dev.deltalog.suites.arbitraries.Sample;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.List;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;

/** read(write(x)) = x for every generated type, by each way that a value can travel. */
@PropertyDefaults(tries = 340, edgeCases = EdgeCasesMode.NONE)
class RoundTripPropertiesTest {
    private static final ObjectMapper MAPPER = new ObjectMapper();
    private static final ModelArbitraries MODEL = new ModelArbitraries(new LeafArbitraries());

    @Provide
    Arbitrary<Sample> samples() {
        return Sample.ofEveryType();
    }

    @Provide
    Arbitrary<List<SingleAction>> commits() {
        return MODEL.singleAction().list().ofMaxSize(5);
    }

    @Property(seed = "1", tries = 680)
    void theCodecReadsWhatItWrote(@ForAll("samples") Sample sample) {
        Object read = sample.codec().parse(sample.json(), "sample");

        assertThat(read).isEqualTo(sample.value()).hasSameHashCodeAs(sample.value());
        assertThat(sample.codec().format(read)).isEqualTo(sample.json());
        Statistics.collect(
                sample.codec(), ((Extensible) read).getUnknownFields().isEmpty());
        Statistics.coverage(seen -> MODEL.byCodec().keySet().forEach(codec -> {
            seen.check(codec, true).count(count -> count > 0);
            seen.check(codec, false).count(count -> count > 0);
        }));
    }

    @Property(seed = "2")
    void aPlainObjectMapperUsesTheWireForm(@ForAll("samples") Sample sample) throws IOException {
        assertThat(MAPPER.writeValueAsString(sample.value())).isEqualTo(sample.json());
        assertThat(MAPPER.readValue(sample.json(), sample.value().getClass())).isEqualTo(sample.value());
    }

    @Property(seed = "3")
    void javaSerializationKeepsTheValue(@ForAll("samples") Sample sample) throws IOException, ClassNotFoundException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(sample.value());
        }
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
            assertThat(in.readObject()).isEqualTo(sample.value());
        }
    }

    @Property(seed = "4", tries = 60)
    void aCommitReadsBackLineForLine(@ForAll("commits") List<SingleAction> lines) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ActionJson.writeLines(lines, bytes);

        try (ActionReader reader = ActionReader.of(new ByteArrayInputStream(bytes.toByteArray()), "commit")) {
            assertThat(reader.stream()).containsExactlyElementsOf(lines);
        }
    }
}
