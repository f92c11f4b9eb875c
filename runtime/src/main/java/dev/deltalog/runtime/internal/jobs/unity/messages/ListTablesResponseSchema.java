package dev.deltalog.runtime.internal.jobs.unity.messages;

import dev.deltalog.generator.WireName;
import dev.deltalog.generator.WireType;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/** One page of a schema's tables. */
@Value.Immutable
@WireType
public interface ListTablesResponseSchema {
    Optional<List<ListedTable>> getTables();

    @WireName("next_page_token")
    Optional<String> getNextPageToken();
}
