package dev.deltalog.suites.serialization;

import dev.deltalog.model.OpenEnum;
import dev.deltalog.suites.serialization.own.Shipment;
import dev.deltalog.suites.types.Color;
import dev.deltalog.suites.types.ModelArbitraries;
import dev.deltalog.suites.types.SampleLeaves;
import dev.deltalog.suites.types.Shape;
import java.lang.reflect.Type;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import org.apache.commons.lang3.reflect.TypeUtils;

/** Values of a user's own schemas. A drawing has a field of every kind. */
final class OwnSchemaSamples {
    private OwnSchemaSamples() {}

    static Stream<Arbitrary<SampleKind>> all() {
        ModelArbitraries sample = new ModelArbitraries(new SampleLeaves());
        Type color = TypeUtils.parameterize(OpenEnum.class, Color.class);
        return Stream.of(
                SampleKind.of(sample.drawing()),
                SampleKind.of(sample.circle()),
                SampleKind.as(Shape.class, sample.shape()),
                SampleKind.of(Arbitraries.just(Shipment.builder()
                        .addStops("Oslo", "Turku")
                        .labels(Map.of("fragile", "yes"))
                        .build())),
                Arbitraries.of(OpenEnum.of(Color.LIGHT_BLUE), OpenEnum.unknown("teal"))
                        .map(value -> new SampleKind(value, color, Function.identity())));
    }
}
