package dev.deltalog.runtime.internal.jobs.unity.messages;

import dev.deltalog.generator.WireName;
import dev.deltalog.generator.WireType;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.StringMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.immutables.value.Value;

/** Gives its name to a staging table whose first commit is written. */
@Value.Immutable
@WireType
public interface CreateTableRequestSchema {
    String getName();

    String getLocation();

    @WireName("table-type")
    String getTableType();

    Optional<String> getComment();

    JsonObject getColumns();

    @WireName("partition-columns")
    List<String> getPartitionColumns();

    ProtocolEntry getProtocol();

    StringMap getProperties();

    @WireName("domain-metadata")
    Map<String, JsonObject> getDomainMetadata();

    @WireName("last-commit-timestamp-ms")
    long getLastCommitTimestampMs();
}
