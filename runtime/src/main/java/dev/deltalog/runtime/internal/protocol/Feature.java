package dev.deltalog.runtime.internal.protocol;

import static dev.deltalog.runtime.internal.protocol.FeatureSpec.ConcurrentGain.SAFE;
import static dev.deltalog.runtime.internal.protocol.FeatureSpec.ConcurrentGain.SAFE_IF_INACTIVE;
import static dev.deltalog.runtime.internal.protocol.FeatureSpec.readerFeature;
import static dev.deltalog.runtime.internal.protocol.FeatureSpec.writerFeature;
import static dev.deltalog.runtime.internal.protocol.rules.RowDuty.Trigger.DATA_CHANGE;
import static dev.deltalog.runtime.internal.protocol.rules.RowDuty.Trigger.NEW_FILES;
import static dev.deltalog.runtime.internal.protocol.rules.RowDuty.Trigger.NEW_ROWS;

import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.types.PrimitiveType;
import dev.deltalog.runtime.internal.protocol.FeatureDrop.Trace;
import dev.deltalog.runtime.internal.protocol.hooks.ClusteringHooks;
import dev.deltalog.runtime.internal.protocol.hooks.ColumnMappingHooks;
import dev.deltalog.runtime.internal.protocol.hooks.FeatureHooks;
import dev.deltalog.runtime.internal.protocol.hooks.IcebergCompatHooks;
import dev.deltalog.runtime.internal.protocol.hooks.InCommitTimestampHooks;
import dev.deltalog.runtime.internal.protocol.hooks.RowTrackingHooks;
import dev.deltalog.runtime.internal.protocol.rules.AppendOnlyRules;
import dev.deltalog.runtime.internal.protocol.rules.CatalogManagedRules;
import dev.deltalog.runtime.internal.protocol.rules.ChangeDataFeedRules;
import dev.deltalog.runtime.internal.protocol.rules.CheckConstraintRules;
import dev.deltalog.runtime.internal.protocol.rules.CheckpointProtectionRules;
import dev.deltalog.runtime.internal.protocol.rules.ClusteringRules;
import dev.deltalog.runtime.internal.protocol.rules.CollationRules;
import dev.deltalog.runtime.internal.protocol.rules.ColumnDefaultRules;
import dev.deltalog.runtime.internal.protocol.rules.ColumnMappingRules;
import dev.deltalog.runtime.internal.protocol.rules.DeletionVectorRules;
import dev.deltalog.runtime.internal.protocol.rules.DomainMetadataRules;
import dev.deltalog.runtime.internal.protocol.rules.FeatureRules;
import dev.deltalog.runtime.internal.protocol.rules.GeneratedColumnRules;
import dev.deltalog.runtime.internal.protocol.rules.IcebergCompatRules;
import dev.deltalog.runtime.internal.protocol.rules.IcebergWriterCompatRules;
import dev.deltalog.runtime.internal.protocol.rules.IdentityColumnRules;
import dev.deltalog.runtime.internal.protocol.rules.InvariantRules;
import dev.deltalog.runtime.internal.protocol.rules.RowDuty;
import dev.deltalog.runtime.internal.protocol.rules.RowTrackingRules;
import dev.deltalog.runtime.internal.protocol.rules.TypeWideningRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The registry of table features. The property that turns a feature on names it in {@link TableProperty}, and the type that
 * does in {@link PrimitiveType}.
 */
@SuppressWarnings("ImmutableEnumChecker") // No entry changes after it is made.
public enum Feature {
    APPEND_ONLY(writerFeature("appendOnly")
            .impliedByWriter(2)
            .whenGainedConcurrently(SAFE_IF_INACTIVE)
            .rules(new AppendOnlyRules())),
    INVARIANTS(writerFeature("invariants")
            .impliedByWriter(2)
            .usedByFieldKeys(FieldKeys.INVARIANTS)
            .rowDuty(NEW_ROWS, "each row must satisfy the columns' invariants")
            .rules(new InvariantRules())),
    CHECK_CONSTRAINTS(writerFeature("checkConstraints")
            .impliedByWriter(3)
            .rowDuty(NEW_ROWS, "each row must satisfy the check constraints")
            .rules(new CheckConstraintRules())
            .droppedBy(FeatureDrop::drop)),
    CHANGE_DATA_FEED(writerFeature("changeDataFeed")
            .impliedByWriter(4)
            .rowDuty(DATA_CHANGE, "a commit that updates rows or copies unchanged ones must add change data files")
            .whenGainedConcurrently(SAFE_IF_INACTIVE)
            .rules(new ChangeDataFeedRules())),
    GENERATED_COLUMNS(writerFeature("generatedColumns")
            .impliedByWriter(4)
            .usedByFieldKeys(FieldKeys.GENERATION_EXPRESSION)
            .rowDuty(NEW_ROWS, "each generated column must hold the value of its expression")
            .rules(new GeneratedColumnRules())),
    COLUMN_MAPPING(readerFeature("columnMapping", 2)
            .impliedByWriter(5)
            .whenGainedConcurrently(SAFE_IF_INACTIVE)
            .rules(new ColumnMappingRules())
            .hooks(new ColumnMappingHooks())
            .droppedBy(() -> FeatureDrop.drop()
                    .unsetting(TableProperty.COLUMN_MAPPING_MODE, TableProperty.COLUMN_MAPPING_MAX_ID)
                    .strippingFieldKeys(FieldKeys.COLUMN_MAPPING_PREFIX)
                    .clearing(Trace.PHYSICAL_NAMES))),
    IDENTITY_COLUMNS(writerFeature("identityColumns")
            .impliedByWriter(6)
            .usedByFieldKeys(FieldKeys.IDENTITY_START, FieldKeys.IDENTITY_STEP)
            .rowDuty(
                    NEW_ROWS,
                    "identity values must be unique and follow their step, and the commit must advance the high-water mark")
            .rules(new IdentityColumnRules())),
    COLUMN_DEFAULTS(writerFeature("allowColumnDefaults")
            .usedByFieldKeys(FieldKeys.CURRENT_DEFAULT)
            .rowDuty(NEW_ROWS, "a row that gives a column no value must hold the column's default")
            .rules(new ColumnDefaultRules())),
    DELETION_VECTORS(readerFeature("deletionVectors")
            .whenGainedConcurrently(SAFE_IF_INACTIVE)
            .rules(new DeletionVectorRules())
            .droppedBy(() -> FeatureDrop.drop()
                    .unsetting(TableProperty.ENABLE_DELETION_VECTORS)
                    .clearing(Trace.VECTORS))),
    DOMAIN_METADATA(writerFeature("domainMetadata")
            .alwaysActive()
            .whenGainedConcurrently(SAFE)
            .rules(new DomainMetadataRules())
            .droppedBy(() -> FeatureDrop.drop().clearing(Trace.DOMAINS))),
    ROW_TRACKING(writerFeature("rowTracking")
            .needs(DOMAIN_METADATA)
            .whenGainedConcurrently(SAFE_IF_INACTIVE)
            .rules(new RowTrackingRules())
            .hooks(new RowTrackingHooks())
            .droppedBy(() -> FeatureDrop.drop()
                    .setting(TableProperty.ENABLE_ROW_TRACKING, false)
                    .setting(TableProperty.ROW_TRACKING_SUSPENDED, true)
                    .clearing(Trace.ROW_IDS)
                    .unsettingLast(
                            TableProperty.ENABLE_ROW_TRACKING,
                            TableProperty.ROW_TRACKING_SUSPENDED,
                            TableProperty.MATERIALIZED_ROW_ID_COLUMN,
                            TableProperty.MATERIALIZED_ROW_COMMIT_VERSION_COLUMN))),
    TIMESTAMP_NTZ(readerFeature("timestampNtz")
            .aliasedAs("timestampWithoutTimezone")
            .whenGainedConcurrently(SAFE_IF_INACTIVE)),
    V2_CHECKPOINT(readerFeature("v2Checkpoint")
            .concernsOnlyTheLog()
            .whenGainedConcurrently(SAFE)
            .droppedBy(() -> FeatureDrop.drop().replacing(TableProperty.CHECKPOINT_POLICY, "classic"))),
    IN_COMMIT_TIMESTAMP(writerFeature("inCommitTimestamp")
            .previewedAs("inCommitTimestamp-preview")
            .hooks(new InCommitTimestampHooks())
            .whenGainedConcurrently(SAFE_IF_INACTIVE)
            .droppedBy(() -> FeatureDrop.drop()
                    .replacing(TableProperty.ENABLE_IN_COMMIT_TIMESTAMPS, false)
                    .unsetting(
                            TableProperty.IN_COMMIT_TIMESTAMP_ENABLEMENT_VERSION,
                            TableProperty.IN_COMMIT_TIMESTAMP_ENABLEMENT_TIMESTAMP))),
    VACUUM_PROTOCOL_CHECK(readerFeature("vacuumProtocolCheck")
            .concernsOnlyTheLog()
            .alwaysActive()
            .whenGainedConcurrently(SAFE)
            .droppedBy(FeatureDrop::drop)),
    CATALOG_MANAGED(readerFeature("catalogManaged")
            .concernsOnlyTheLog()
            .previewedAs("catalogOwned-preview")
            .needs(IN_COMMIT_TIMESTAMP, VACUUM_PROTOCOL_CHECK)
            .alwaysActive()
            .rules(new CatalogManagedRules())),
    ICEBERG_COMPAT_V1(writerFeature("icebergCompatV1")
            .needs(COLUMN_MAPPING)
            .rowDuty(NEW_FILES, "data files must hold field ids, and the partition columns after the others")
            .rules(new IcebergCompatRules(1))),
    ICEBERG_COMPAT_V2(writerFeature("icebergCompatV2")
            .needs(COLUMN_MAPPING)
            .rowDuty(NEW_FILES, "data files must hold the partition columns, nested field ids, and timestamps as int64")
            .rules(new IcebergCompatRules(2))
            .hooks(new IcebergCompatHooks())),
    ICEBERG_COMPAT_V3(writerFeature("icebergCompatV3")
            .needs(COLUMN_MAPPING, ROW_TRACKING)
            .rowDuty(
                    NEW_FILES,
                    "data files must hold the partition columns, nested field ids, timestamps as int64, and any materialized row ids under Iceberg's field ids")
            .rules(new IcebergCompatRules(3))),
    ICEBERG_WRITER_COMPAT_V1(
            writerFeature("icebergWriterCompatV1").needs(ICEBERG_COMPAT_V2).rules(new IcebergWriterCompatRules(1))),
    ICEBERG_WRITER_COMPAT_V3(
            writerFeature("icebergWriterCompatV3").needs(ICEBERG_COMPAT_V3).rules(new IcebergWriterCompatRules(3))),
    CLUSTERING(writerFeature("clustering")
            .needs(DOMAIN_METADATA)
            .alwaysActive()
            .rules(new ClusteringRules())
            .hooks(new ClusteringHooks())),
    CHECKPOINT_PROTECTION(writerFeature("checkpointProtection")
            .alwaysActive()
            .rules(new CheckpointProtectionRules())
            .droppedBy(() -> FeatureDrop.drop()
                    .clearing(Trace.PROTECTED_HISTORY)
                    .unsettingLast(TableProperty.CHECKPOINT_PROTECTION_VERSION))),
    TYPE_WIDENING(readerFeature("typeWidening")
            .previewedAs("typeWidening-preview")
            .usedByFieldKeys(FieldKeys.TYPE_CHANGES)
            .rules(new TypeWideningRules())
            .droppedBy(() -> FeatureDrop.drop()
                    .unsetting(TableProperty.ENABLE_TYPE_WIDENING)
                    .strippingFieldKeys(FieldKeys.TYPE_CHANGES)
                    .clearing(Trace.OLD_TYPES))),
    VARIANT_TYPE(readerFeature("variantType").previewedAs("variantType-preview")),
    VARIANT_SHREDDING(readerFeature("variantShredding")
            .previewedAs("variantShredding-preview")
            .needs(VARIANT_TYPE)),
    GEOSPATIAL(readerFeature("geospatial").previewedAs("geospatial-dev").droppedBy(FeatureDrop::drop)),

    COLLATIONS(writerFeature("collations")
            .previewedAs("collations-preview")
            .needs(DOMAIN_METADATA)
            .usedByFieldKeys(FieldKeys.COLLATIONS)
            .rules(new CollationRules())),
    MATERIALIZE_PARTITION_COLUMNS(writerFeature("materializePartitionColumns")
            .alwaysActive()
            .rowDuty(NEW_FILES, "data files must hold the partition columns")
            .droppedBy(() -> FeatureDrop.drop().unsettingLast(TableProperty.ENABLE_MATERIALIZE_PARTITION_COLUMNS)));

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
        return !usesIn(metadata).isEmpty();
    }

    /** The properties and the columns that ask for the feature, as a message names them. */
    public List<String> usesIn(Metadata metadata) {
        List<String> uses = new ArrayList<>();
        for (TableProperty property : TableProperty.values()) {
            if (property.turnsOn(this, metadata)) {
                uses.add("property " + property.keyIn(metadata));
            }
        }
        if (!spec.fieldKeys.isEmpty()) {
            TableDefinition.of(metadata)
                    .fields()
                    .filter(field -> spec.fieldKeys.stream().anyMatch(field::has))
                    .forEach(field -> uses.add(field.toString()));
        }
        if (!spec.typeNames.isEmpty()) {
            TableDefinition.of(metadata)
                    .fieldsHolding(type -> TypeKind.of(type) != TypeKind.COMPLEX
                            && spec.typeNames.contains(type.toString().split("\\(", 2)[0]))
                    .forEach(field -> uses.add(field.toString()));
        }
        return uses;
    }

    /** Whether a commit that was prepared without the feature still holds once the table has this protocol. */
    public boolean isSafeToGain(Protocol protocol, Metadata metadata) {
        return spec.concurrentGain == SAFE
                || (spec.concurrentGain == SAFE_IF_INACTIVE && !isActive(protocol, metadata));
    }

    /** What the feature asks of rows or data files, which this library never sees. */
    public Optional<RowDuty> rowDuty() {
        return Optional.ofNullable(spec.rowDuty);
    }

    /** Whether whoever reads the rows of data files must implement the feature. */
    public boolean bindsRowReaders() {
        return bindsReaders() && !spec.concernsOnlyTheLog;
    }

    public Optional<FeatureRules> rules() {
        return Optional.ofNullable(spec.rules);
    }

    public Optional<FeatureHooks> hooks() {
        return Optional.ofNullable(spec.hooks);
    }

    public static List<FeatureHooks> allHooks() {
        return Stream.of(values()).flatMap(feature -> feature.hooks().stream()).toList();
    }

    /** Empty if the feature cannot be dropped. */
    public Optional<FeatureDrop> drop() {
        return Optional.ofNullable(spec.drop).map(Supplier::get);
    }

    /** Whether its drop needs protected checkpoints, which keep readers that lack it from the commits that have it. */
    public boolean needsBarrier() {
        return bindsReaders();
    }

    public boolean needs(Feature other) {
        return spec.dependencies.contains(other);
    }

    @Override
    public String toString() {
        return spec.name;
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
        return spec.name.equalsIgnoreCase(name)
                || spec.previewName.equalsIgnoreCase(name)
                || name.equalsIgnoreCase(spec.alias);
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
