package dev.deltalog.cli.internal.json;

import dev.deltalog.generator.WireType;
import dev.deltalog.runtime.maintenance.FileSummary;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/** A line of {@code storage}. */
@Value.Immutable
@WireType
public interface StorageLineSchema {
    String getLocation();

    long getVersion();

    FileSummary getLive();

    FileSummary getHistory();

    FileSummary getVacuumable();

    FileSummary getLog();

    FileSummary getOther();

    Optional<Long> getOldestCompleteVersion();

    List<String> getWarnings();
}
