package dev.deltalog.runtime.internal.txn.completion;

import dev.deltalog.model.Metadata;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Stores each property that a caller sets under the one key, and in the one spelling, that all engines read. */
final class PropertySpelling {
    private PropertySpelling() {}

    /** A property that the previous metadata has too, with the same text, is left as it is. */
    static Metadata respell(Metadata proposed, @Nullable Metadata previous) {
        StringMap before = previous == null ? StringMap.of() : previous.getConfiguration();
        Map<String, @Nullable String> properties = new LinkedHashMap<>(proposed.getConfiguration());
        Map<String, String> set = new LinkedHashMap<>();
        Set<String> contested = new HashSet<>();
        proposed.getConfiguration().forEach((key, text) -> {
            if (text != null && !text.equals(before.get(key))) {
                TableProperty.withKey(key).ifPresent(property -> {
                    String value = property.spellValue(text);
                    String earlier = set.put(property.spellKey(key), value);
                    if (earlier != null && !earlier.equals(value)) {
                        contested.add(property.spellKey(key));
                    }
                    properties
                            .keySet()
                            .removeIf(other -> !other.equals(property.spellKey(key)) && isSameKey(other, key));
                });
            }
        });
        if (!contested.isEmpty()) {
            // Nothing says which value is meant, so both stay for the rules to refuse.
            return proposed;
        }
        properties.putAll(set);
        addImplied(set, properties);
        return proposed.withConfiguration(StringMap.copyOf(properties));
    }

    /** Whether two keys name the same property, which ignores case only for the properties that the registry has. */
    static boolean isSameKey(String one, String other) {
        return canonical(one).equals(canonical(other));
    }

    private static String canonical(String key) {
        return TableProperty.withKey(key)
                .map(property -> property.spellKey(key))
                .orElse(key);
    }

    /** Last first, so that Iceberg writer compatibility chooses the mapping mode before plain compatibility does. */
    private static void addImplied(Map<String, String> set, Map<String, @Nullable String> properties) {
        TableProperty[] all = TableProperty.values();
        for (int i = all.length - 1; i >= 0; i--) {
            if ("true".equals(set.get(all[i].key()))) {
                all[i].implied().forEach(properties::putIfAbsent);
            }
        }
    }
}
