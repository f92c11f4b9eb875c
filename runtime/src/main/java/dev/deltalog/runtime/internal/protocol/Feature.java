package dev.deltalog.runtime.internal.protocol;

import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import java.util.List;
import java.util.Optional;

/** The table features that this library knows. {@link Activation} has each one's rule on metadata. */
public enum Feature {
    APPEND_ONLY("appendOnly", Binds.WRITERS, 2),
    INVARIANTS("invariants", Binds.ROWS, 2),
    CHECK_CONSTRAINTS("checkConstraints", Binds.ROWS, 3),
    CHANGE_DATA_FEED("changeDataFeed", Binds.ROWS, 4),
    GENERATED_COLUMNS("generatedColumns", Binds.ROWS, 4),
    COLUMN_MAPPING("columnMapping", Binds.READERS, 5),
    IDENTITY_COLUMNS("identityColumns", Binds.ROWS, 6),
    COLUMN_DEFAULTS("allowColumnDefaults", Binds.ROWS),
    DELETION_VECTORS("deletionVectors", Binds.READERS),
    DOMAIN_METADATA("domainMetadata", Binds.WRITERS),
    ROW_TRACKING("rowTracking", Binds.WRITERS),
    TIMESTAMP_NTZ("timestampNtz", Binds.READERS),
    V2_CHECKPOINT("v2Checkpoint", Binds.READERS),
    IN_COMMIT_TIMESTAMP("inCommitTimestamp", Binds.WRITERS, "inCommitTimestamp-preview"),
    CATALOG_MANAGED("catalogManaged", Binds.READERS, "catalogOwned-preview"),
    ICEBERG_COMPAT_V1("icebergCompatV1", Binds.ROWS),
    ICEBERG_COMPAT_V2("icebergCompatV2", Binds.ROWS),
    CLUSTERING("clustering", Binds.WRITERS),
    VACUUM_PROTOCOL_CHECK("vacuumProtocolCheck", Binds.READERS),
    CHECKPOINT_PROTECTION("checkpointProtection", Binds.WRITERS),
    TYPE_WIDENING("typeWidening", Binds.READERS, "typeWidening-preview"),
    VARIANT_TYPE("variantType", Binds.READERS, "variantType-preview"),
    VARIANT_SHREDDING("variantShredding", Binds.READERS, "variantShredding-preview"),
    COLLATIONS("collations", Binds.WRITERS, "collations-preview"),
    MATERIALIZE_PARTITION_COLUMNS("materializePartitionColumns", Binds.ROWS);

    /** The reader version that implies column mapping, and nothing else. */
    static final int COLUMN_MAPPING_READER = 2;
    /** The reader version from which features are listed by name. */
    static final int LISTING_READER = 3;
    /** The writer version from which features are listed by name. */
    static final int LISTING_WRITER = 7;

    private enum Binds {
        /** Readers and writers. */
        READERS,
        /** Writers, in what they log. */
        WRITERS,
        /** Writers, in the rows or data files that they write, which this library never sees. */
        ROWS
    }

    private final String wireName;
    private final String previewName;
    private final Binds binds;
    private final int writerVersion;

    Feature(String wireName, Binds binds) {
        this(wireName, binds, wireName, LISTING_WRITER);
    }

    Feature(String wireName, Binds binds, String previewName) {
        this(wireName, binds, previewName, LISTING_WRITER);
    }

    Feature(String wireName, Binds binds, int writerVersion) {
        this(wireName, binds, wireName, writerVersion);
    }

    Feature(String wireName, Binds binds, String previewName, int writerVersion) {
        this.wireName = wireName;
        this.previewName = previewName;
        this.binds = binds;
        this.writerVersion = writerVersion;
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

    public String wireName() {
        return wireName;
    }

    /** Whether the protocol implies or lists this. For a feature that binds readers, the reader's side decides. */
    public boolean isSupported(Protocol protocol) {
        return bindsReaders() ? isSupportedForReaders(protocol) : isSupportedForWriters(protocol);
    }

    /** Whether this is supported, and the metadata turns it on. */
    public boolean isActive(Protocol protocol, Metadata metadata) {
        return isSupported(protocol) && (!Activation.hasSwitch(this) || Activation.isSwitchedOn(this, metadata));
    }

    boolean isSupportedForReaders(Protocol protocol) {
        return (this == COLUMN_MAPPING && protocol.getMinReaderVersion() == COLUMN_MAPPING_READER)
                || isAmong(protocol.getReaderFeatures());
    }

    boolean isSupportedForWriters(Protocol protocol) {
        int version = protocol.getMinWriterVersion();
        return (version < LISTING_WRITER && version >= writerVersion) || isAmong(protocol.getWriterFeatures());
    }

    boolean bindsReaders() {
        return binds == Binds.READERS;
    }

    boolean bindsRows() {
        return binds == Binds.ROWS;
    }

    int readerVersion() {
        if (!bindsReaders()) {
            return 1;
        }
        return this == COLUMN_MAPPING ? COLUMN_MAPPING_READER : LISTING_READER;
    }

    int writerVersion() {
        return writerVersion;
    }

    /** The features that a protocol must support beside this one. */
    List<Feature> dependencies() {
        return switch (this) {
            case ROW_TRACKING, CLUSTERING, COLLATIONS -> List.of(DOMAIN_METADATA);
            case ICEBERG_COMPAT_V1, ICEBERG_COMPAT_V2 -> List.of(COLUMN_MAPPING);
            case VARIANT_SHREDDING -> List.of(VARIANT_TYPE);
            case CATALOG_MANAGED -> List.of(IN_COMMIT_TIMESTAMP, VACUUM_PROTOCOL_CHECK);
            default -> List.of();
        };
    }

    /** The known spelling that the name stands for: a preview stays a preview. */
    String spell(String name) {
        return previewName.equalsIgnoreCase(name) ? previewName : wireName;
    }

    private boolean hasName(String name) {
        return wireName.equalsIgnoreCase(name) || previewName.equalsIgnoreCase(name);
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
