package dev.deltalog.runtime.internal.jobs.unity.messages;

import dev.deltalog.generator.WireName;
import dev.deltalog.generator.WireType;
import java.util.Optional;
import org.immutables.value.Value;

/** A table or a view in the listing of a schema. */
@Value.Immutable
@WireType
public interface ListedTableSchema {
    String getName();

    @WireName("data_source_format")
    Optional<String> getFormat();
}
