package dev.deltalog.cli.internal.json;

import dev.deltalog.generator.WireType;
import dev.deltalog.runtime.maintenance.FileSummary;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/** A line of {@code repair}. */
@Value.Immutable
@WireType
public interface RepairLineSchema {
    boolean isApplied();

    Optional<Long> getVersion();

    FileSummary getMissingFiles();

    List<ProblemLine> getMendable();

    List<ProblemLine> getUnresolved();

    boolean isNeedsForce();

    List<String> getWarnings();
}
