package dev.deltalog.runtime.internal.jobs.unity.messages;

import dev.deltalog.generator.WireName;
import dev.deltalog.generator.WireType;
import dev.deltalog.model.StringMap;
import java.util.Optional;
import org.immutables.value.Value;

/** The secrets that open the paths below a prefix. */
@Value.Immutable
@WireType
public interface StorageCredentialSchema {
    String getPrefix();

    @Value.Redacted
    StringMap getConfig();

    /** Absent if the server was set up with fixed keys. */
    @WireName("expiration-time-ms")
    Optional<Long> getExpirationTimeMs();
}
