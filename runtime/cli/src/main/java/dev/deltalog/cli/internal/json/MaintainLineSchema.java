package dev.deltalog.cli.internal.json;

import dev.deltalog.generator.WireType;
import dev.deltalog.runtime.maintenance.FileSummary;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/** A line of {@code maintain}. */
@Value.Immutable
@WireType
public interface MaintainLineSchema {
    boolean isApplied();

    Optional<Long> getCheckpointVersion();

    Optional<FileSummary> getRewrittenFiles();

    Optional<FileSummary> getLogFiles();

    Optional<FileSummary> getVacuumedFiles();

    List<String> getMarkedSources();

    List<String> getWarnings();
}
