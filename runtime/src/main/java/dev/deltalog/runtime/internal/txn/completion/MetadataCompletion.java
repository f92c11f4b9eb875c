package dev.deltalog.runtime.internal.txn.completion;

import dev.deltalog.model.Metadata;
import dev.deltalog.model.StringMap;
import dev.deltalog.model.UnknownFields;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.Schemas;
import dev.deltalog.runtime.internal.protocol.hooks.FeatureHooks;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Fills in what a caller should not have to: identity, column mapping and the properties that writers maintain. */
public final class MetadataCompletion {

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

        Metadata metadata = withIdentity(withEveryField(PropertySpelling.respell(proposed, previous)), previous, now);
        for (FeatureHooks hooks : Feature.allHooks()) {
            metadata = hooks.completeMetadata(metadata, previous, committed);
        }
        return previous == null ? metadata : ColumnRenames.follow(previous, metadata);
    }

    /** Completes the metadata of a version that is restored or cloned. Its columns and properties stay as they were logged. */
    public static Metadata inherit(Metadata logged, @Nullable Metadata committed, long now) {
        Metadata metadata = withIdentity(withEveryField(logged), committed, now);
        for (FeatureHooks hooks : Feature.allHooks()) {
            metadata = hooks.inheritMetadata(metadata, committed);
        }
        return metadata;
    }

    /** The metadata without a property, under whichever spelling of its key the table has it. */
    public static Metadata without(Metadata metadata, String key) {
        Map<String, @Nullable String> kept = new LinkedHashMap<>(metadata.getConfiguration());
        kept.keySet().removeIf(other -> PropertySpelling.isSameKey(other, key));
        return metadata.withConfiguration(StringMap.copyOf(kept));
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
}
