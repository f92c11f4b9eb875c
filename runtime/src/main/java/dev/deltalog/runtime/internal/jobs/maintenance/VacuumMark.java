package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.log.JsonRecordFiles;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.paths.Fingerprint;
import dev.deltalog.runtime.internal.paths.FingerprintTable;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** {@code _last_vacuum_info}, which Delta Spark shares: the newest commit whose removed files a vacuum has dealt with. */
final class VacuumMark {
    private static final String KEY = "latestCommitVersionOutsideOfRetentionWindow";

    private VacuumMark() {}

    /** The files below the root that the expired commits after the mark removed, or wrote as change data. */
    static PackedFiles filesSince(RetentionWindow window) {
        TableContext table = window.table();
        // A mark from the future belongs to an earlier table at this place.
        long mark = read(table)
                .filter(version -> version <= window.state().version())
                .orElse(-1L);
        long earliest = window.earliestCommit();
        if (earliest > 0 && mark < earliest) {
            throw window.refusal(
                    "a lite vacuum needs every commit since the last vacuum, but the log starts at version " + earliest
                            + ". Apply a full vacuum first");
        }
        LoggedLocations locations = new LoggedLocations(table);
        FingerprintTable seen = new FingerprintTable();
        PackedFiles files = new PackedFiles(table.budget());
        Cursors.forEach(
                RetentionWindow.fileActions(table, window.listing(), Math.max(0, mark + 1), window.lastExpired()),
                action -> {
                    if (!(action instanceof AddFile)) {
                        locations
                                .namedBy(action)
                                .forEach(logged -> locations
                                        .fromRoot(logged)
                                        .filter(path -> seen.add(Fingerprint.of(path)))
                                        .ifPresent(path -> files.add(path, 0)));
                    }
                });
        return files;
    }

    /** An unreadable mark counts as none. */
    private static Optional<Long> read(TableContext table) {
        return JsonRecordFiles.readObjectIfValid(table.storage(), path(table))
                .flatMap(mark -> mark.get(KEY))
                .flatMap(JsonValue::asLong);
    }

    static void write(TableContext table, long version) {
        String line = JsonObject.empty().with(KEY, JsonValue.of(version)) + "\n";
        table.storage().overwrite(path(table), out -> out.write(line.getBytes(StandardCharsets.UTF_8)));
    }

    private static Path path(TableContext table) {
        return new Path(table.logPath(), "_last_vacuum_info");
    }
}
