package dev.deltalog.cli;

import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.DeltaTimeTravelSpec;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.TimeTravelPath;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that name an older version of the table. */
final class TravelOptions {
    @Option(
            names = "--version",
            order = 50,
            paramLabel = "N",
            converter = Converters.Version.class,
            description = "Travel to this version.")
    @Nullable
    Long version;

    @Option(
            names = "--timestamp",
            order = 51,
            paramLabel = "TIME",
            converter = Converters.Time.class,
            description =
                    "Travel to the newest version at this time: 2025-03-01, 2025-03-01T09:30 or with an offset. UTC by default.")
    @Nullable
    Instant timestamp;

    boolean isGiven() {
        return version != null || timestamp != null;
    }

    /** Finds a version by its time and loads it from one listing. */
    Snapshot snapshot(String table, StoreCommand command) {
        TimeTravelPath path = command.split(table);
        Optional<DeltaTimeTravelSpec> request = request(path, command);
        DeltaLog log = command.address(path.getPath()).log();
        return request.flatMap(DeltaTimeTravelSpec::getVersion)
                .map(log::snapshotAt)
                .or(() -> request.flatMap(DeltaTimeTravelSpec::getTimestamp).map(log::snapshotAt))
                .orElseGet(log::snapshot);
    }

    Optional<DeltaTimeTravelSpec> request(TimeTravelPath path, StoreCommand command) {
        if (path.getTimeTravel().isEmpty()) {
            Hints.refuseBareVersion(path.getPath(), command);
        }
        List<DeltaTimeTravelSpec> requests = Stream.of(
                        path.getTimeTravel(),
                        Optional.ofNullable(version).map(DeltaTimeTravelSpec::ofVersion),
                        Optional.ofNullable(timestamp).map(DeltaTimeTravelSpec::ofTimestamp))
                .flatMap(Optional::stream)
                .toList();
        if (requests.size() > 1) {
            throw command.wrongUsage("Give only one of --version, --timestamp and a suffix on the table");
        }
        // Any other time after the last commit is refused, since its answer could still change.
        if (timestamp != null
                && command.spec().findOption("--timestamp").stringValues().stream()
                        .anyMatch(Converters.Time::isNow)) {
            return Optional.of(DeltaTimeTravelSpec.ofVersion(
                    command.address(path.getPath()).log().snapshot().getVersion()));
        }
        return requests.stream().findFirst();
    }
}
