package dev.deltalog.suites.serialization;

import dev.deltalog.model.Action;
import java.lang.reflect.Type;
import java.util.function.Function;
import net.jqwik.api.Arbitrary;
import org.apache.commons.lang3.reflect.TypeUtils;

/**
 * A value to send somewhere.
 *
 * @param type the type of a user's field that holds it
 * @param meaning what must be equal on arrival: the value itself, unless its class has no {@code equals}
 */
public record SampleKind(Object value, Type type, Function<Object, Object> meaning) {
    public Class<?> declared() {
        return TypeUtils.getRawType(type, null);
    }

    /** The type to read from a writer that was given the value alone, and so wrote no envelope. */
    Type bareType() {
        return value instanceof Action ? value.getClass() : type;
    }

    @Override
    public String toString() {
        return declared().getSimpleName() + " " + value;
    }

    static Arbitrary<SampleKind> of(Arbitrary<?> values) {
        return values.map(value -> new SampleKind(value, value.getClass(), Function.identity()));
    }

    static <T> Arbitrary<SampleKind> as(Class<T> declared, Arbitrary<? extends T> values) {
        return judgedBy(declared, values, value -> value);
    }

    static <T> Arbitrary<SampleKind> judgedBy(
            Class<T> declared, Arbitrary<? extends T> values, Function<T, Object> meaning) {
        return values.map(value -> new SampleKind(value, declared, meaning.compose(declared::cast)));
    }
}
