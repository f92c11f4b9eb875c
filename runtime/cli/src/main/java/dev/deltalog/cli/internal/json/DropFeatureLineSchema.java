package dev.deltalog.cli.internal.json;

import dev.deltalog.generator.WireType;
import dev.deltalog.model.Protocol;
import dev.deltalog.runtime.maintenance.FileSummary;
import java.util.Optional;
import org.immutables.value.Value;

/** A line of {@code alter --drop-feature}. */
@Value.Immutable
@WireType
public interface DropFeatureLineSchema {
    boolean isApplied();

    String getFeature();

    long getPreviousVersion();

    Optional<Long> getVersion();

    Protocol getProtocol();

    FileSummary getRestatedFiles();

    FileSummary getDeletedLogFiles();
}
