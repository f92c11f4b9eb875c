package dev.deltalog.cli.internal.json;

import dev.deltalog.generator.WireType;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.runtime.maintenance.FileSummary;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/** A line of {@code restore}. */
@Value.Immutable
@WireType
public interface RestoreLineSchema {
    boolean isApplied();

    long getRestoredVersion();

    long getPreviousVersion();

    Optional<Long> getVersion();

    FileSummary getRestoredFiles();

    FileSummary getRemovedFiles();

    Metadata getMetadata();

    Protocol getProtocol();

    List<String> getWarnings();
}
