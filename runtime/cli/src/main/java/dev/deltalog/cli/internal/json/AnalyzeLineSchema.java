package dev.deltalog.cli.internal.json;

import dev.deltalog.generator.WireType;
import dev.deltalog.runtime.maintenance.FileSummary;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.immutables.value.Value;

/** A line of {@code analyze}. */
@Value.Immutable
@WireType
public interface AnalyzeLineSchema {
    boolean isApplied();

    Optional<Long> getVersion();

    FileSummary getFiles();

    FileSummary getDistrustedFiles();

    Map<String, FileSummary> getFilesWithoutBounds();

    List<String> getWarnings();
}
