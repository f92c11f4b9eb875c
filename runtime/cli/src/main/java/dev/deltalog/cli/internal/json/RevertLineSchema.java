package dev.deltalog.cli.internal.json;

import dev.deltalog.generator.WireType;
import dev.deltalog.model.Metadata;
import dev.deltalog.runtime.maintenance.FileSummary;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/** A line of {@code revert}. */
@Value.Immutable
@WireType
public interface RevertLineSchema {
    boolean isApplied();

    long getRevertedVersion();

    long getPreviousVersion();

    Optional<Long> getVersion();

    FileSummary getRestoredFiles();

    FileSummary getRemovedFiles();

    Metadata getMetadata();

    List<String> getWarnings();
}
