package dev.deltalog.suites.serialization;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;

/** A user's own record, with one value as a field and inside containers. */
public record Holder<T>(T value, Map<String, List<T>> nested) {
    static Holder<Object> of(Object value) {
        return new Holder<>(value, Map.of("key", List.of(value)));
    }

    /** The value, provided that both places hold the same. */
    Object onlyValue(SampleKind sent) {
        assertThat(sent.meaning().apply(nested.get("key").get(0)))
                .isEqualTo(sent.meaning().apply(value));
        return value;
    }
}
