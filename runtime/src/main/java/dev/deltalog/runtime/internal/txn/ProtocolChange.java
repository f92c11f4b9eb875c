package dev.deltalog.runtime.internal.txn;

import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.Protocols;
import dev.deltalog.runtime.internal.txn.rules.RuleBook;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a caller has asked of the protocol. An upgrade shuts older clients out for good, so an existing table never gets
 * one unasked.
 */
public final class ProtocolChange {
    private final List<String> features = new ArrayList<>();
    private final List<Metadata> requests = new ArrayList<>();
    private @Nullable Protocol exact;
    private boolean followsMetadata;

    void set(Protocol protocol) {
        exact = protocol;
    }

    boolean isExact() {
        return exact != null;
    }

    boolean isAsked() {
        return exact != null || followsMetadata || !features.isEmpty() || !requests.isEmpty();
    }

    public void addFeature(String name) {
        features.add(name);
    }

    public void followMetadata() {
        followsMetadata = true;
    }

    /** Notes properties such as {@code delta.feature.x}, which ask for a protocol and are never stored. One that another writer did store is not this caller's request. */
    void readRequests(Metadata proposed, @Nullable Metadata committed) {
        StringMap stored = Protocols.withoutProtocolProperties(proposed).getConfiguration();
        StringMap inherited = committed == null ? StringMap.of() : committed.getConfiguration();
        Map<String, @Nullable String> properties = new LinkedHashMap<>(proposed.getConfiguration());
        properties
                .entrySet()
                .removeIf(entry -> !stored.containsKey(entry.getKey())
                        && inherited.entrySet().contains(entry));
        Metadata metadata = proposed.withConfiguration(StringMap.copyOf(properties));
        if (!Protocols.withoutProtocolProperties(metadata).equals(metadata)) {
            RuleBook.checkRequests(metadata);
            requests.add(metadata);
        }
    }

    Protocol resolve(@Nullable Protocol committed, Metadata metadata, boolean writesDomains) {
        Protocol protocol = exact != null ? exact : committed != null ? committed : Protocols.forNewTable(metadata);
        for (Metadata request : requests) {
            protocol = Protocols.upgradeFor(protocol, request);
        }
        protocol = Protocols.withFeatures(protocol, features);
        if (!followsMetadata && (committed != null || exact != null)) {
            return protocol;
        }
        List<String> forActions = writesDomains ? List.of(Feature.DOMAIN_METADATA.wireName()) : List.of();
        return Protocols.withFeatures(Protocols.upgradeFor(protocol, metadata), forActions);
    }
}
