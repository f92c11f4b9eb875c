package dev.deltalog.cli.internal.json;

import dev.deltalog.generator.WireType;
import java.util.Optional;
import org.immutables.value.Value;

/** A line of {@code verify}. */
@Value.Immutable
@WireType
public interface ProblemLineSchema {
    String getKind();

    Optional<Long> getVersion();

    String getFile();

    String getMessage();
}
