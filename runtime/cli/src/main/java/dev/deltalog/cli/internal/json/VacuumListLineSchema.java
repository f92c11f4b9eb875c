package dev.deltalog.cli.internal.json;

import dev.deltalog.generator.WireType;
import org.immutables.value.Value;

/** A line of {@code vacuum --list}. */
@Value.Immutable
@WireType
public interface VacuumListLineSchema {
    String getPath();
}
