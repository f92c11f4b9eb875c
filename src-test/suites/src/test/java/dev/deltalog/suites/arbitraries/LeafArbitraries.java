package dev.deltalog.suites.arbitraries;

import dev.deltalog.generator.internal.arbitraries.GenerateArbitraries;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.UnknownFields;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/** The values at the leaves of the generated {@link ModelArbitraries}. Override a method to narrow them. */
@GenerateArbitraries("dev.deltalog.model")
public class LeafArbitraries {
    /** Well-formed text in any script, with control characters and the characters that JSON and URIs escape. */
    public Arbitrary<String> strings() {
        Arbitrary<Integer> codePoints = Arbitraries.oneOf(
                Arbitraries.integers().between(0, 0x7f),
                Arbitraries.integers().between(0x80, Character.MIN_SURROGATE - 1),
                Arbitraries.integers().between(Character.MAX_SURROGATE + 1, Character.MAX_CODE_POINT));
        Arbitrary<String> random =
                codePoints.array(int[].class).ofMaxSize(8).map(points -> new String(points, 0, points.length));
        return Arbitraries.oneOf(random, Arbitraries.of("", "null", "a b+c%20", "\"\\/\n", "{\"numRecords\":1}"));
    }

    public Arbitrary<Boolean> booleans() {
        return Arbitraries.of(false, true);
    }

    public Arbitrary<Integer> integers() {
        return Arbitraries.integers();
    }

    public Arbitrary<Long> longs() {
        return Arbitraries.longs();
    }

    public Arbitrary<Double> doubles() {
        return longs().map(Double::longBitsToDouble).filter(Double::isFinite);
    }

    public Arbitrary<StringMap> stringMaps() {
        return Arbitraries.maps(strings(), strings().injectNull(0.2))
                .ofMaxSize(3)
                .map(StringMap::copyOf);
    }

    public Arbitrary<JsonObject> jsonObjects() {
        return objectsOf(values(2));
    }

    /** Never null itself, since a field that is null is absent. */
    public Arbitrary<JsonValue> jsonValues() {
        return values(2).filter(value -> !value.equals(JsonValue.NULL));
    }

    public <T> Arbitrary<List<T>> lists(Arbitrary<T> elements) {
        return elements.list().ofMaxSize(3);
    }

    /** Half of the time none, and else fields under any names but the declared ones. */
    public Arbitrary<UnknownFields> unknownFields(List<String> declared) {
        Arbitrary<UnknownFields> some = jsonObjects()
                .filter(fields -> declared.stream().noneMatch(fields.asMap()::containsKey))
                .map(UnknownFields::of);
        return Arbitraries.oneOf(Arbitraries.just(UnknownFields.none()), some);
    }

    private Arbitrary<JsonValue> values(int depth) {
        Arbitrary<JsonValue> scalars = Arbitraries.oneOf(
                Arbitraries.just(JsonValue.NULL),
                booleans().map(JsonValue::of),
                longs().map(JsonValue::of),
                strings().map(JsonValue::of),
                Arbitraries.of("1.0", "-0.0", "1E+400", "0.10000000000000000000001", "123456789012345678901234567890")
                        .map(JsonValue::number));
        if (depth == 0) {
            return scalars;
        }
        Arbitrary<JsonValue> inner = values(depth - 1);
        return Arbitraries.oneOf(
                scalars,
                scalars,
                lists(inner).map(JsonValue::of),
                objectsOf(inner).map(JsonValue::of));
    }

    private Arbitrary<JsonObject> objectsOf(Arbitrary<JsonValue> values) {
        return Arbitraries.maps(strings(), values).ofMaxSize(3).map(JsonObject::copyOf);
    }
}
