package dev.deltalog.cli.internal.json;

import dev.deltalog.generator.WireType;
import org.immutables.value.Value;

/** The failure of one table. */
@Value.Immutable
@WireType
public interface FailureLineSchema {
    String getLocation();

    String getKind();

    String getError();
}
