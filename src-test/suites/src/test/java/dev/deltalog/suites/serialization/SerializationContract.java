package dev.deltalog.suites.serialization;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;

/**
 * Every public value arrives equal, by each way that a framework has of carrying it. A subclass names the ways of one
 * class path.
 */
public abstract class SerializationContract {
    private static final List<Arbitrary<SampleKind>> KINDS = kinds();

    /** Takes a value to where it is going, and returns what arrived. */
    @FunctionalInterface
    public interface Carrier {
        Object carry(SampleKind sampleKind) throws Exception;
    }

    /** The carriers, by name. */
    protected abstract Map<String, Carrier> carriers();

    @Provide
    static Arbitrary<List<SampleKind>> oneOfEachKind() {
        return Combinators.combine(KINDS).as(sampleKinds -> sampleKinds);
    }

    @Property(seed = "6", tries = 12, edgeCases = EdgeCasesMode.NONE, shrinking = ShrinkingMode.OFF)
    public void everyValueIsEqualAfterARoundTrip(@ForAll("oneOfEachKind") List<SampleKind> sampleKinds) {
        carriers()
                .forEach((name, carrier) -> sampleKinds.forEach(sampleKind -> {
                    String trip = name + " with " + sampleKind;
                    Object arrived;
                    try {
                        arrived = carrier.carry(sampleKind);
                    } catch (Exception e) {
                        throw new AssertionError(trip, e);
                    }
                    Object expected = sampleKind.meaning().apply(sampleKind.value());
                    assertThat(arrived).as("%s", trip).hasSameClassAs(sampleKind.value());
                    assertThat(sampleKind.meaning().apply(arrived))
                            .as("%s", trip)
                            .isEqualTo(expected)
                            .hasSameHashCodeAs(expected);
                }));
    }

    private static List<Arbitrary<SampleKind>> kinds() {
        try {
            Path root = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "serialization");
            return Stream.of(
                            ModelSamples.all(),
                            OwnSchemaSamples.all(),
                            RuntimeSamples.all(SampleTable.create(root, 10, true)))
                    .flatMap(kinds -> kinds)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
