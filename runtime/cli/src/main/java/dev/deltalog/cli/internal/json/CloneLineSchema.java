package dev.deltalog.cli.internal.json;

import java.util.Optional;
import dev.deltalog.generator.WireType;
import dev.deltalog.runtime.maintenance.FileSummary;
import java.util.List;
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

    List<String> getWarnings();
}
