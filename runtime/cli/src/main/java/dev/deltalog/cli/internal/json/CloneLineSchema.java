package dev.deltalog.cli.internal.json;

import dev.deltalog.generator.WireType;
import dev.deltalog.runtime.maintenance.FileSummary;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/** A line of {@code clone}. */
@Value.Immutable
@WireType
public interface CloneLineSchema {
    boolean isApplied();

    String getLocation();

    Optional<Long> getVersion();

    long getSourceVersion();

    FileSummary getFiles();

    FileSummary getCopiedFiles();

    FileSummary getRemovedFiles();

    List<String> getWarnings();
}
