package dev.deltalog.runtime.internal.jobs.unity.messages;

import dev.deltalog.generator.WireName;
import dev.deltalog.generator.WireType;
import java.util.List;
import org.immutables.value.Value;

/** A protocol, in the catalog's spelling. */
@Value.Immutable
@WireType
public interface ProtocolEntrySchema {
    @WireName("min-reader-version")
    int getMinReaderVersion();

    @WireName("min-writer-version")
    int getMinWriterVersion();

    @WireName("reader-features")
    @Value.Default
    default List<String> getReaderFeatures() {
        return List.of();
    }

    @WireName("writer-features")
    @Value.Default
    default List<String> getWriterFeatures() {
        return List.of();
    }
}
