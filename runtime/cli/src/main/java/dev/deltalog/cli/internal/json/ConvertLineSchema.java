package dev.deltalog.cli.internal.json;

import dev.deltalog.generator.WireType;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.runtime.maintenance.FileSummary;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.immutables.value.Value;

/** A line of {@code convert}. */
@Value.Immutable
@WireType
public interface ConvertLineSchema {
    boolean isApplied();

    String getLocation();

    boolean isAlreadyTable();

    Optional<Long> getVersion();

    FileSummary getFiles();

    Map<String, FileSummary> getFilesWithoutBounds();

    FileSummary getEmptyFiles();

    Metadata getMetadata();

    Protocol getProtocol();

    List<String> getWarnings();
}
