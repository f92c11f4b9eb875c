package dev.deltalog.runtime.internal.protocol;

import dev.deltalog.model.types.DataType;
import dev.deltalog.model.types.GeospatialType;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.runtime.internal.protocol.hooks.FeatureHooks;
import dev.deltalog.runtime.internal.protocol.rules.FeatureRules;
import dev.deltalog.runtime.internal.protocol.rules.RowDuty;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The facts about one table feature, as its entry in {@link Feature} states them. */
final class FeatureSpec {
    final String name;
    final int readerVersion;
    String previewName;
    int writerVersion = Feature.LISTING_WRITER;
    List<Feature> dependencies = List.of();
    List<String> fieldKeys = List.of();
    /** The types that name this feature, without their parameters. */
    final List<String> typeNames = new ArrayList<>();

    boolean isAlwaysActive;
    boolean concernsOnlyTheLog;

    @Nullable
    String alias;

    @Nullable
    RowDuty rowDuty;

    @Nullable
    FeatureRules rules;

    @Nullable
    FeatureHooks hooks;

    @Nullable
    Supplier<FeatureDrop> drop;

    ConcurrentGain concurrentGain = ConcurrentGain.CONFLICTS;

    /** What it means for a pending commit when a concurrent commit adds the feature to the protocol. */
    enum ConcurrentGain {
        CONFLICTS,
        /** It asks nothing that a retry does not supply, unless a property that lay dormant turns it on at once. */
        SAFE_IF_INACTIVE,
        /** It asks nothing of a commit. */
        SAFE
    }

    private FeatureSpec(String name, int readerVersion) {
        this.name = name;
        this.previewName = name;
        this.readerVersion = readerVersion;
        List<DataType> types = new ArrayList<>(List.of(PrimitiveType.values()));
        types.addAll(List.of(GeospatialType.GEOMETRY, GeospatialType.GEOGRAPHY));
        for (DataType type : types) {
            if (name.equals(type.feature().orElse(null))) {
                typeNames.add(type instanceof GeospatialType shapes ? shapes.kind() : type.toString());
            }
        }
    }

    /** A feature that only writers must know. */
    static FeatureSpec writerFeature(String name) {
        return new FeatureSpec(name, 1);
    }

    /** A feature that readers and writers must know. */
    static FeatureSpec readerFeature(String name) {
        return readerFeature(name, Feature.LISTING_READER);
    }

    /** A feature that readers and writers must know, and that this legacy reader version implies. */
    static FeatureSpec readerFeature(String name, int readerVersion) {
        return new FeatureSpec(name, readerVersion);
    }

    FeatureSpec previewedAs(String preview) {
        previewName = preview;
        return this;
    }

    /** Legacy writer versions from this one on support the feature without listing it. */
    FeatureSpec impliedByWriter(int version) {
        writerVersion = version;
        return this;
    }

    FeatureSpec needs(Feature... features) {
        dependencies = List.of(features);
        return this;
    }

    /** A column that has one of these keys in its metadata turns the feature on. */
    FeatureSpec usedByFieldKeys(String... keys) {
        fieldKeys = List.of(keys);
        return this;
    }

    /** A name that some writers used. It is understood, and never written. */
    FeatureSpec aliasedAs(String name) {
        alias = name;
        return this;
    }

    FeatureSpec rules(FeatureRules featureRules) {
        rules = featureRules;
        return this;
    }

    FeatureSpec hooks(FeatureHooks featureHooks) {
        hooks = featureHooks;
        return this;
    }

    /** The library does all that the feature asks of readers, so a reader of rows need not know it. */
    FeatureSpec concernsOnlyTheLog() {
        concernsOnlyTheLog = true;
        return this;
    }

    /** The feature is active wherever the protocol supports it. */
    FeatureSpec alwaysActive() {
        isAlwaysActive = true;
        return this;
    }

    /** The feature asks something of rows or data files, which this library never sees. */
    FeatureSpec rowDuty(RowDuty.Trigger trigger, String duty) {
        rowDuty = new RowDuty(trigger, duty);
        return this;
    }

    /** It is made on demand, because the properties that it names cannot be initialized before the features are. */
    FeatureSpec droppedBy(Supplier<FeatureDrop> steps) {
        drop = steps;
        return this;
    }

    FeatureSpec whenGainedConcurrently(ConcurrentGain gain) {
        concurrentGain = gain;
        return this;
    }
}
