package dev.deltalog.cli;

import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaTableUtils;
import dev.deltalog.runtime.DeltaTimeTravelSpec;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.TimeTravelPath;
import java.util.Optional;
import picocli.CommandLine.Mixin;

/** A command that supports time travel to an older version of the table. */
abstract class TravelCommand extends StoreCommand {
    /** A log, and the version that was asked for, if one was. */
    record Target(DeltaLog log, Optional<Long> version) {}

    @Mixin
    TravelOptions travel = new TravelOptions();

    final Target open(String table) {
        TimeTravelPath path = split(table);
        Optional<DeltaTimeTravelSpec> request = travel.request(path, this);
        DeltaLog log = address(path.getPath()).log();
        return new Target(
                log,
                request.flatMap(spec -> spec.getVersion()
                        .or(() -> spec.getTimestamp()
                                .map(unused -> DeltaTableUtils.resolveTimeTravelVersion(log, spec)
                                        .getVersion()))));
    }

    final Snapshot snapshot(String table) {
        return travel.snapshot(table, this);
    }
}
