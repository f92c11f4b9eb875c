package dev.deltalog.cli.internal.json;

import dev.deltalog.generator.WireType;
import java.util.Map;
import java.util.Optional;
import org.immutables.value.Value;

/** A line of {@code drift}. */
@Value.Immutable
@WireType
public interface DriftLineSchema {
    String getTable();

    String getKind();

    String getName();

    long getCount();

    long getFirstVersion();

    Optional<String> getType();

    Optional<String> getSchema();

    Optional<String> getAccessor();

    Map<String, String> getNewSchemas();
}
