package dev.deltalog.cli.internal.json;

import dev.deltalog.generator.WireType;
import java.util.Optional;
import org.immutables.value.Value;

/** A line of {@code tables}, and the start of a line of {@code maintain}. */
@Value.Immutable
@WireType
public interface TableLineSchema {
    String getLocation();

    Optional<String> getName();
}
