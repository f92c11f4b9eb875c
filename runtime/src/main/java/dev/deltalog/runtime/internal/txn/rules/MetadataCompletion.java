package dev.deltalog.runtime.internal.txn.rules;

import dev.deltalog.model.Metadata;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.UnknownFields;
import dev.deltalog.runtime.internal.protocol.Schemas;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Fills in what a caller should not have to: identity, column mapping and the properties that writers maintain. */
public final class MetadataCompletion {
    public static final String ICT_ENABLED = "delta.enableInCommitTimestamps";
    public static final String ICT_VERSION = "delta.inCommitTimestampEnablementVersion";
    public static final String ICT_TIMESTAMP = "delta.inCommitTimestampEnablementTimestamp";
    static final String ROW_ID_COLUMN = "delta.rowTracking.materializedRowIdColumnName";
    static final String ROW_VERSION_COLUMN = "delta.rowTracking.materializedRowCommitVersionColumnName";

    private MetadataCompletion() {}

    /**
     * The metadata to commit.
     *
     * @param previous the transaction's metadata so far, null at the start of a new table
     * @param committed the metadata of the snapshot, null for a new table
     */
    public static Metadata complete(
            Metadata proposed, @Nullable Metadata previous, @Nullable Metadata committed, long now) {
        Schemas.parse(proposed);
        Metadata metadata = withIdentity(withEveryField(proposed), previous, now);
        StringMap properties = withRowTrackingColumns(metadata.getConfiguration(), previous);
        metadata = metadata.withConfiguration(withTimestampProvenance(properties, committed));
        return ColumnMapping.isOn(metadata)
                ? ColumnMapping.assign(metadata, previous, committed != null && !ColumnMapping.isOn(committed))
                : metadata;
    }

    /** A value read from a lax log remembers which required fields it lacked. We write them all. */
    private static Metadata withEveryField(Metadata metadata) {
        return metadata.withUnknownFields(
                        UnknownFields.of(metadata.getUnknownFields().asObject()))
                .withFormat(metadata.getFormat()
                        .withUnknownFields(UnknownFields.of(
                                metadata.getFormat().getUnknownFields().asObject())));
    }

    private static Metadata withIdentity(Metadata metadata, @Nullable Metadata previous, long now) {
        String id = metadata.getId().isEmpty() && previous != null ? previous.getId() : metadata.getId();
        Metadata identified = metadata.withId(id.isEmpty() ? UUID.randomUUID().toString() : id);
        if (metadata.getCreatedTime().isPresent()) {
            return identified;
        }
        return previous == null
                ? identified.withCreatedTime(now)
                : identified.withCreatedTime(previous.getCreatedTime());
    }

    private static StringMap withRowTrackingColumns(StringMap proposed, @Nullable Metadata previous) {
        StringMap properties = proposed;
        for (String key : List.of(ROW_ID_COLUMN, ROW_VERSION_COLUMN)) {
            String name = previous == null ? null : previous.getConfiguration().get(key);
            if (name != null) {
                properties = properties.with(key, name); // Data files hold a column of this name.
            } else if (isTrue(properties, "delta.enableRowTracking") && !properties.containsKey(key)) {
                String prefix = key.equals(ROW_ID_COLUMN) ? "_row-id-col-" : "_row-commit-version-col-";
                properties = properties.with(key, prefix + UUID.randomUUID());
            }
        }
        return properties;
    }

    /** Only the commit that enables in-commit timestamps knows these two. Later ones carry them along. */
    private static StringMap withTimestampProvenance(StringMap proposed, @Nullable Metadata committed) {
        StringMap properties = proposed;
        boolean staysOn =
                committed != null && isTrue(committed.getConfiguration(), ICT_ENABLED) && isTrue(proposed, ICT_ENABLED);
        for (String key : List.of(ICT_VERSION, ICT_TIMESTAMP)) {
            String value =
                    staysOn && committed != null ? committed.getConfiguration().get(key) : null;
            properties = value == null ? properties.without(key) : properties.with(key, value);
        }
        return properties;
    }

    private static boolean isTrue(StringMap properties, String key) {
        return Boolean.parseBoolean(properties.get(key));
    }
}
