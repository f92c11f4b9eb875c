package dev.deltalog.cli;

import dev.deltalog.runtime.Scan;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of a command that scans a snapshot. */
final class ScanOptions extends WhereOption {
    @Option(
            names = "--zone",
            order = 4,
            paramLabel = "ZONE",
            converter = Converters.Zone.class,
            description = "The time zone of the table's writers, such as Europe/Berlin, for times without one.")
    @Nullable
    ZoneId zone;

    Scan narrow(Scan whole) {
        Scan zoned = zone == null ? whole : whole.inZone(zone);
        return condition().map(zoned::filter).orElse(zoned);
    }
}
