package dev.deltalog.runtime.internal.jobs.unity;

import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.CommitProposal;
import dev.deltalog.runtime.internal.jobs.unity.messages.CreateTableRequest;
import dev.deltalog.runtime.internal.jobs.unity.messages.ProtocolEntry;
import dev.deltalog.runtime.internal.jobs.unity.messages.RemoveDomainMetadata;
import dev.deltalog.runtime.internal.jobs.unity.messages.RemoveProperties;
import dev.deltalog.runtime.internal.jobs.unity.messages.SetColumns;
import dev.deltalog.runtime.internal.jobs.unity.messages.SetDomainMetadata;
import dev.deltalog.runtime.internal.jobs.unity.messages.SetPartitionColumns;
import dev.deltalog.runtime.internal.jobs.unity.messages.SetProperties;
import dev.deltalog.runtime.internal.jobs.unity.messages.SetProtocol;
import dev.deltalog.runtime.internal.jobs.unity.messages.SetTableComment;
import dev.deltalog.runtime.internal.jobs.unity.messages.TableUpdate;
import dev.deltalog.runtime.internal.protocol.ClusteringDomain;
import dev.deltalog.runtime.internal.protocol.Protocols;
import dev.deltalog.runtime.internal.protocol.hooks.RowTrackingHooks;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Says in the catalog's words what the log says of a table, so that its entry keeps step with the log. */
final class Entries {
    /** The catalog spells the keys of arrays and maps in its own way. */
    private static final Map<String, String> TYPE_KEYS = Map.of(
            "elementType", "element-type",
            "containsNull", "contains-null",
            "keyType", "key-type",
            "valueType", "value-type",
            "valueContainsNull", "value-contains-null");

    /** The server derives these from the commits and the domains, and fails on a value that it did not write. */
    private static final Set<String> DERIVED_KEYS = Set.of(
            "clusteringColumns",
            "delta.clusteringColumns",
            "delta.rowTracking.rowIdHighWaterMark",
            "delta.lastUpdateVersion",
            "delta.lastCommitTimestamp");

    private Entries() {}

    static CreateTableRequest creation(TableName name, String location, CommitProposal first) {
        Metadata metadata = first.getMetadata().orElseThrow();
        return CreateTableRequest.builder()
                .name(name.table())
                .location(location)
                .tableType("MANAGED")
                .comment(metadata.getDescription())
                .columns(columns(metadata))
                .partitionColumns(metadata.getPartitionColumns())
                .protocol(protocol(first.getProtocol().orElseThrow()))
                .properties(properties(metadata))
                .domainMetadata(liveDomains(first.getDomainMetadata()))
                .lastCommitTimestampMs(first.getTimestamp().toEpochMilli())
                .build();
    }

    /** Without the metadata from before, everything is set and nothing is removed. */
    static List<TableUpdate> metadataChange(Optional<Metadata> before, Metadata after) {
        List<TableUpdate> updates = new ArrayList<>();
        if (differs(before, after, Metadata::schema)) {
            updates.add(SetColumns.builder().columns(columns(after)).build());
        }
        if (differs(before, after, Metadata::getPartitionColumns)) {
            updates.add(SetPartitionColumns.builder()
                    .partitionColumns(after.getPartitionColumns())
                    .build());
        }
        if (!before.flatMap(Metadata::getDescription).equals(after.getDescription())) {
            updates.add(SetTableComment.builder()
                    .comment(after.getDescription().orElse(""))
                    .build());
        }
        StringMap old = before.map(Entries::properties).orElse(StringMap.of());
        StringMap now = properties(after);
        Map<String, @Nullable String> changed = new LinkedHashMap<>(now);
        changed.entrySet().removeAll(old.entrySet());
        if (!changed.isEmpty()) {
            updates.add(
                    SetProperties.builder().updates(StringMap.copyOf(changed)).build());
        }
        List<String> removed =
                old.keySet().stream().filter(key -> !now.containsKey(key)).toList();
        if (!removed.isEmpty()) {
            updates.add(RemoveProperties.builder().removals(removed).build());
        }
        return updates;
    }

    static TableUpdate protocolChange(Protocol protocol) {
        return SetProtocol.builder().protocol(protocol(protocol)).build();
    }

    static List<TableUpdate> domainChanges(List<DomainMetadata> domains) {
        List<TableUpdate> updates = new ArrayList<>();
        Map<String, JsonObject> live = liveDomains(domains);
        if (!live.isEmpty()) {
            updates.add(SetDomainMetadata.builder().updates(live).build());
        }
        List<String> removed = domains.stream()
                .filter(domain -> domain.isRemoved() && configuration(domain).isPresent())
                .map(DomainMetadata::getDomain)
                .toList();
        if (!removed.isEmpty()) {
            updates.add(RemoveDomainMetadata.builder().domains(removed).build());
        }
        return updates;
    }

    private static boolean differs(Optional<Metadata> before, Metadata after, Function<Metadata, Object> part) {
        return !before.map(part).equals(Optional.of(part.apply(after)));
    }

    private static ProtocolEntry protocol(Protocol protocol) {
        return ProtocolEntry.builder()
                .minReaderVersion(protocol.getMinReaderVersion())
                .minWriterVersion(protocol.getMinWriterVersion())
                .readerFeatures(protocol.getReaderFeatures().orElse(List.of()))
                .writerFeatures(protocol.getWriterFeatures().orElse(List.of()))
                .build();
    }

    /** The properties that are a client's to send. The catalog also derives those that mirror the protocol, and has no null values. */
    static StringMap properties(Metadata metadata) {
        Map<String, @Nullable String> properties = new LinkedHashMap<>(
                Protocols.withoutProtocolProperties(metadata).getConfiguration());
        properties.values().removeIf(Objects::isNull);
        properties.keySet().removeAll(DERIVED_KEYS);
        return StringMap.copyOf(properties);
    }

    private static Map<String, JsonObject> liveDomains(List<DomainMetadata> domains) {
        Map<String, JsonObject> live = new LinkedHashMap<>();
        domains.stream()
                .filter(domain -> !domain.isRemoved())
                .forEach(domain -> configuration(domain).ifPresent(value -> live.put(domain.getDomain(), value)));
        return live;
    }

    /** Empty for a domain that the catalog does not know. Spark's {@code domainName} is no field of its messages. */
    private static Optional<JsonObject> configuration(DomainMetadata domain) {
        Optional<DomainMetadata> known = switch (domain.getDomain()) {
            case ClusteringDomain.NAME -> Optional.of(ClusteringDomain.of(ClusteringDomain.columns(domain)));
            case RowTrackingHooks.DOMAIN -> Optional.of(domain);
            default -> Optional.empty();
        };
        return known.map(value -> JsonObject.parse(value.getConfiguration()).without("domainName"));
    }

    private static JsonObject columns(Metadata metadata) {
        return respell(JsonValue.parse(metadata.schema().toJson())).asObject().orElseThrow();
    }

    private static JsonValue respell(JsonValue type) {
        return switch (type.kind()) {
            case ARRAY ->
                JsonValue.of(type.asArray().orElseThrow().stream()
                        .map(Entries::respell)
                        .toList());
            case OBJECT -> {
                Map<String, JsonValue> members = new LinkedHashMap<>();
                // A field's metadata is the user's, whatever its keys are.
                type.asObject()
                        .orElseThrow()
                        .asMap()
                        .forEach((key, value) -> members.put(
                                TYPE_KEYS.getOrDefault(key, key), key.equals("metadata") ? value : respell(value)));
                yield JsonValue.of(JsonObject.copyOf(members));
            }
            default -> type;
        };
    }
}
