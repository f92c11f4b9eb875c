package dev.deltalog.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class StringMapTest {
    @Property(seed = "2")
    void behavesAsTheMapItCopies(@ForAll Map<String, String> source, @ForAll String key) {
        Map<String, String> expected = new LinkedHashMap<>(source);
        StringMap map = StringMap.copyOf(expected).with(key, null);
        expected.put(key, null);
        assertThat(map).containsExactlyEntriesOf(expected).isEqualTo(expected).hasSameHashCodeAs(expected);
        assertThat(expected).isEqualTo(map);

        expected.remove(key);
        assertThat(map.without(key)).isEqualTo(expected).doesNotContainKey(key);
    }

    @Test
    void cannotBeChanged() {
        StringMap map = StringMap.of("a", "1", "b", null);
        List<Runnable> changes = List.of(
                () -> map.put("c", "3"),
                () -> map.remove("a"),
                map::clear,
                () -> map.keySet().remove("a"),
                () -> map.values().clear(),
                () -> map.entrySet().clear(),
                () -> map.replaceAll((key, value) -> "x"),
                () -> map.merge("a", "x", String::concat));
        changes.forEach(change -> assertThatThrownBy(change::run).isInstanceOf(UnsupportedOperationException.class));
        assertThat(map).isEqualTo(StringMap.of("b", null, "a", "1"));
    }

    @Test
    void refusesWhatIsNoMap() {
        assertThatThrownBy(() -> StringMap.of("a", "1", "a", "2")).hasMessageContaining("twice");
        assertThatThrownBy(() -> StringMap.of("a", "1", "b")).hasMessageContaining("no value");
        assertThatThrownBy(() -> StringMap.of(null, "1")).hasMessageContaining("null");
    }
}
