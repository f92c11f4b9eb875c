package dev.deltalog.cli.internal.json;

import dev.deltalog.generator.WireType;
import dev.deltalog.runtime.maintenance.FileSummary;
import java.util.List;
import org.immutables.value.Value;

/** A line of {@code clone}. */
@Value.Immutable
@WireType
public interface CloneLineSchema {
    String getLocation();

    long getVersion();

    long getSourceVersion();

    FileSummary getFiles();

    List<String> getWarnings();
}
