package dev.deltalog.cli.internal.json;

import dev.deltalog.generator.WireType;
import dev.deltalog.model.JsonValue;
import dev.deltalog.runtime.follow.Alteration;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/** A line of {@code changes}. */
@Value.Immutable
@WireType
public interface ChangesLineSchema {
    long getVersion();

    String getTimestamp();

    JsonValue getAction();

    Optional<List<Alteration>> getAlterations();
}
