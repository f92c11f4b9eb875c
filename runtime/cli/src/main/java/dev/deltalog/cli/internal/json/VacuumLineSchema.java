package dev.deltalog.cli.internal.json;

import dev.deltalog.generator.WireType;
import dev.deltalog.runtime.maintenance.FileSummary;
import java.util.List;
import org.immutables.value.Value;

/** A line of {@code vacuum}. */
@Value.Immutable
@WireType
public interface VacuumLineSchema {
    boolean isApplied();

    boolean isLite();

    long getReadVersion();

    long getCutOff();

    FileSummary getFiles();

    long getNumDirectories();

    FileSummary getSparedFiles();

    List<String> getClones();

    List<String> getWarnings();
}
