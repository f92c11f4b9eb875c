package dev.deltalog.cli.internal.json;

import dev.deltalog.generator.WireType;
import java.util.List;
import java.util.Optional;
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
