package dev.deltalog.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;

import dev.deltalog.model.types.ArrayType;
import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.MapType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.model.types.StructField;
import dev.deltalog.model.types.StructType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DeepNestingTest {
    static Stream<Named<IntFunction<Object>>> values() {
        return Stream.of(
                named(
                        "structs",
                        depth -> type(depth / 3, inner -> StructType.of().add("s", inner))),
                named("arrays", depth -> type(depth, ArrayType::of)),
                named("maps", depth -> type(depth, inner -> MapType.of(PrimitiveType.STRING, inner))),
                named("a field", depth -> StructField.of("f", type(depth, ArrayType::of))),
                named("JSON arrays", depth -> json(depth, inner -> JsonValue.of(List.of(inner)))),
                named(
                        "JSON objects",
                        depth -> json(
                                        depth,
                                        inner -> JsonValue.of(JsonObject.empty().with("a", inner)))
                                .asObject()
                                .orElseThrow()));
    }

    @ParameterizedTest
    @MethodSource("values")
    void beyondTheLimitEveryWalkNamesIt(IntFunction<Object> build) {
        Object deep = build.apply(15_000);
        List<Callable<?>> walks = new ArrayList<>(
                List.of(deep::toString, deep::hashCode, () -> deep.equals(build.apply(15_000)), () -> copy(deep)));
        if (deep instanceof DataType type) {
            walks.add(type::toJson);
            walks.add(StructType.of().add("top", type)::toPhysical);
        }
        for (Callable<?> walk : walks) {
            assertThatThrownBy(walk::call).isInstanceOf(DeltaLogException.class).hasMessageContaining("limit of 500");
        }
    }

    @ParameterizedTest
    @MethodSource("values")
    void atTheLimitEveryWalkWorks(IntFunction<Object> build) throws Exception {
        Object deep = build.apply(500);

        assertThat(copy(deep)).isEqualTo(deep).hasSameHashCodeAs(deep).hasToString(deep.toString());
    }

    @Test
    void aParsedSchemaNamesTheLimitToo() {
        String json = "{\"type\":\"struct\",\"fields\":[{\"name\":\"s\",\"type\":".repeat(5000) + "\"long\""
                + "}]}".repeat(5000);

        assertThatThrownBy(() -> StructType.fromJson(json)).hasMessageContaining("limit of 500");
    }

    private static DataType type(int depth, UnaryOperator<DataType> wrap) {
        return Stream.iterate(PrimitiveType.LONG, wrap).skip(depth).findFirst().orElseThrow();
    }

    private static JsonValue json(int depth, UnaryOperator<JsonValue> wrap) {
        return Stream.iterate(JsonValue.NULL, wrap).skip(depth).findFirst().orElseThrow();
    }

    private static Object copy(Object value) throws IOException, ClassNotFoundException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        }
        return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    }
}
