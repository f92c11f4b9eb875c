package dev.deltalog.cli.internal.json;

import java.util.Optional;
import dev.deltalog.generator.WireType;
import java.util.List;
import org.immutables.value.Value;

/** A line of {@code commit}, {@code create} or {@code alter}. */
@Value.Immutable
@WireType
public interface CommitLineSchema {
    boolean isApplied();

    Optional<Long> getVersion();

    String getOperation();

    long getAttempts();

    List<String> getWarnings();
}
