package dev.deltalog.cli.internal.json;

import dev.deltalog.generator.WireType;
import dev.deltalog.runtime.maintenance.FileSummary;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/** A line of {@code optimize}. */
@Value.Immutable
@WireType
public interface OptimizeLineSchema {
    boolean isApplied();

    List<Long> getVersions();

    int getNumBins();

    FileSummary getRemovedFiles();

    Optional<FileSummary> getAddedFiles();

    List<String> getWarnings();
}
