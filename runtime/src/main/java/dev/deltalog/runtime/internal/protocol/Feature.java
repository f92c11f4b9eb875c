package dev.deltalog.runtime.internal.protocol;

import static dev.deltalog.runtime.internal.protocol.FeatureSpec.ConcurrentGain.SAFE;
import static dev.deltalog.runtime.internal.protocol.FeatureSpec.ConcurrentGain.SAFE_IF_INACTIVE;
import static dev.deltalog.runtime.internal.protocol.FeatureSpec.readerFeature;
import static dev.deltalog.runtime.internal.protocol.FeatureSpec.writerFeature;

import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.types.PrimitiveType;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The registry of table features. The property that turns a feature on names it in {@link TableProperty}. */
@SuppressWarnings("ImmutableEnumChecker") // No entry changes after it is made.
public enum Feature {
    APPEND_ONLY(writerFeature("appendOnly").impliedByWriter(2).whenGainedConcurrently(SAFE_IF_INACTIVE)),
    INVARIANTS(writerFeature("invariants")
            .impliedByWriter(2)
            .usedByFieldKeys(FieldKeys.INVARIANTS)
            .withRowDuties()),
    CHECK_CONSTRAINTS(writerFeature("checkConstraints").impliedByWriter(3).withRowDuties()),
    CHANGE_DATA_FEED(writerFeature("changeDataFeed")
            .impliedByWriter(4)
            .withRowDuties()
            .whenGainedConcurrently(SAFE_IF_INACTIVE)),
    GENERATED_COLUMNS(writerFeature("generatedColumns")
            .impliedByWriter(4)
            .usedByFieldKeys(FieldKeys.GENERATION_EXPRESSION)
            .withRowDuties()),
    COLUMN_MAPPING(readerFeature("columnMapping", 2).impliedByWriter(5).whenGainedConcurrently(SAFE_IF_INACTIVE)),
    IDENTITY_COLUMNS(writerFeature("identityColumns")
            .impliedByWriter(6)
            .usedByFieldKeys(FieldKeys.IDENTITY_START, FieldKeys.IDENTITY_STEP)
            .withRowDuties()),
    COLUMN_DEFAULTS(writerFeature("allowColumnDefaults")
            .usedByFieldKeys(FieldKeys.CURRENT_DEFAULT)
            .withRowDuties()),
    DELETION_VECTORS(readerFeature("deletionVectors").whenGainedConcurrently(SAFE_IF_INACTIVE)),
    DOMAIN_METADATA(writerFeature("domainMetadata").alwaysActive().whenGainedConcurrently(SAFE)),
    ROW_TRACKING(writerFeature("rowTracking").needs(DOMAIN_METADATA).whenGainedConcurrently(SAFE_IF_INACTIVE)),
    TIMESTAMP_NTZ(readerFeature("timestampNtz")
            .usedByType(PrimitiveType.TIMESTAMP_NTZ)
            .whenGainedConcurrently(SAFE_IF_INACTIVE)),
    V2_CHECKPOINT(readerFeature("v2Checkpoint").whenGainedConcurrently(SAFE)),
    IN_COMMIT_TIMESTAMP(writerFeature("inCommitTimestamp")
            .previewedAs("inCommitTimestamp-preview")
            .whenGainedConcurrently(SAFE_IF_INACTIVE)),
    VACUUM_PROTOCOL_CHECK(readerFeature("vacuumProtocolCheck").alwaysActive().whenGainedConcurrently(SAFE)),
    CATALOG_MANAGED(readerFeature("catalogManaged")
            .previewedAs("catalogOwned-preview")
            .needs(IN_COMMIT_TIMESTAMP, VACUUM_PROTOCOL_CHECK)
            .alwaysActive()),
    ICEBERG_COMPAT_V1(writerFeature("icebergCompatV1").needs(COLUMN_MAPPING).withRowDuties()),
    ICEBERG_COMPAT_V2(writerFeature("icebergCompatV2").needs(COLUMN_MAPPING).withRowDuties()),
    CLUSTERING(writerFeature("clustering").needs(DOMAIN_METADATA).alwaysActive()),
    CHECKPOINT_PROTECTION(writerFeature("checkpointProtection").alwaysActive()),
    TYPE_WIDENING(
            readerFeature("typeWidening").previewedAs("typeWidening-preview").usedByFieldKeys(FieldKeys.TYPE_CHANGES)),
    VARIANT_TYPE(readerFeature("variantType").previewedAs("variantType-preview").usedByType(PrimitiveType.VARIANT)),
    VARIANT_SHREDDING(readerFeature("variantShredding")
            .previewedAs("variantShredding-preview")
            .needs(VARIANT_TYPE)),
    COLLATIONS(writerFeature("collations")
            .previewedAs("collations-preview")
            .needs(DOMAIN_METADATA)
            .usedByFieldKeys(FieldKeys.COLLATIONS)),
    MATERIALIZE_PARTITION_COLUMNS(
            writerFeature("materializePartitionColumns").alwaysActive().withRowDuties());

    /** The newest reader version. It lists its features by name. */
    public static final int LISTING_READER = 3;

    /** The newest writer version. It lists its features by name. */
    public static final int LISTING_WRITER = 7;

    private final FeatureSpec spec;

    Feature(FeatureSpec spec) {
        this.spec = spec;
    }

    /** The feature under its own name or its preview's, ignoring case as Spark does. */
    public static Optional<Feature> named(String name) {
        for (Feature feature : values()) {
            if (feature.hasName(name)) {
                return Optional.of(feature);
            }
        }
        return Optional.empty();
    }

    /** The name in a protocol action. */
    public String wireName() {
        return spec.name;
    }

    /** Whether the protocol implies or lists this. For a reader feature, the reader's side decides. */
    public boolean isSupported(Protocol protocol) {
        return bindsReaders() ? isSupportedForReaders(protocol) : isSupportedForWriters(protocol);
    }

    /** Whether this is supported, and the metadata turns it on. */
    public boolean isActive(Protocol protocol, Metadata metadata) {
        return isSupported(protocol) && (spec.isAlwaysActive || isUsedBy(metadata));
    }

    /** Whether a property or a column asks for the feature, so that the protocol has to support it. */
    public boolean isUsedBy(Metadata metadata) {
        for (TableProperty property : TableProperty.values()) {
            if (property.turnsOn(this, metadata)) {
                return true;
            }
        }
        for (String key : spec.fieldKeys) {
            if (Schemas.allFields(metadata.schema()).stream()
                    .anyMatch(field -> field.getMetadata().get(key).isPresent())) {
                return true;
            }
        }
        return !spec.types.isEmpty() && !Collections.disjoint(Schemas.allTypes(metadata.schema()), spec.types);
    }

    /** Whether a commit that was prepared without the feature still holds once the table has this protocol. */
    public boolean isSafeToGain(Protocol protocol, Metadata metadata) {
        return spec.concurrentGain == SAFE
                || (spec.concurrentGain == SAFE_IF_INACTIVE && !isActive(protocol, metadata));
    }

    FeatureSpec spec() {
        return spec;
    }

    boolean isSupportedForReaders(Protocol protocol) {
        return (bindsReaders() && isImplied(spec.readerVersion, protocol.getMinReaderVersion(), LISTING_READER))
                || isAmong(protocol.getReaderFeatures());
    }

    boolean isSupportedForWriters(Protocol protocol) {
        return isImplied(spec.writerVersion, protocol.getMinWriterVersion(), LISTING_WRITER)
                || isAmong(protocol.getWriterFeatures());
    }

    boolean bindsReaders() {
        return spec.readerVersion > 1;
    }

    /** The known spelling that the name stands for: a preview stays a preview. */
    String spell(String name) {
        return spec.previewName.equalsIgnoreCase(name) ? spec.previewName : spec.name;
    }

    private static boolean isImplied(int since, int version, int listingVersion) {
        return version >= since && version < listingVersion;
    }

    private boolean hasName(String name) {
        return spec.name.equalsIgnoreCase(name) || spec.previewName.equalsIgnoreCase(name);
    }

    private boolean isAmong(Optional<List<String>> names) {
        for (String name : names.orElse(List.of())) {
            if (hasName(name)) {
                return true;
            }
        }
        return false;
    }
}
