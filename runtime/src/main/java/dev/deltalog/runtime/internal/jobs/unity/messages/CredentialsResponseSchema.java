package dev.deltalog.runtime.internal.jobs.unity.messages;

import dev.deltalog.generator.WireName;
import dev.deltalog.generator.WireType;
import java.util.List;
import org.immutables.value.Value;

/** Temporary credentials for a table's store. */
@Value.Immutable
@WireType
public interface CredentialsResponseSchema {
    @WireName("storage-credentials")
    List<StorageCredential> getStorageCredentials();
}
