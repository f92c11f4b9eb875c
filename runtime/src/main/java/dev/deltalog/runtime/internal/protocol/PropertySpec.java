package dev.deltalog.runtime.internal.protocol;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The facts about one table property, as its entry in {@link TableProperty} states them. */
final class PropertySpec {
    static final String PREFIX = "delta.";

    final String key;
    final PropertyType type;

    @Nullable
    String formerKey;

    @Nullable
    String defaultText;

    @Nullable
    Feature feature;

    @Nullable
    String refusedFeature;

    boolean isStored = true;
    Map<String, String> implied = Map.of();

    private PropertySpec(String key, PropertyType type) {
        this.key = key;
        this.type = type;
    }

    static PropertySpec property(String afterPrefix, PropertyType type) {
        return new PropertySpec(PREFIX + afterPrefix, type);
    }

    /** A key that older writers used, and that counts when the present one is absent. */
    PropertySpec formerly(String afterPrefix) {
        formerKey = PREFIX + afterPrefix;
        return this;
    }

    PropertySpec byDefault(String text) {
        defaultText = text;
        return this;
    }

    PropertySpec turnsOn(Feature turnedOn) {
        feature = turnedOn;
        return this;
    }

    /** The property belongs to a feature that needs a service, and that this library does not write. */
    PropertySpec turnsOnRefused(String featureName) {
        refusedFeature = featureName;
        return this;
    }

    /** Turning the property on also gives another this value, unless the table sets that one itself. */
    PropertySpec implies(String afterPrefix, String value) {
        implied = new LinkedHashMap<>(implied);
        implied.put(PREFIX + afterPrefix, value);
        return this;
    }

    /** The property raises the protocol when it is set, and is not stored. */
    PropertySpec onlyAsksForProtocol() {
        isStored = false;
        return this;
    }

    boolean isFamily() {
        return key.endsWith(".");
    }
}
