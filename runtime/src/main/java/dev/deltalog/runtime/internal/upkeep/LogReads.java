package dev.deltalog.runtime.internal.upkeep;

import dev.deltalog.model.SingleAction;
import dev.deltalog.model.VersionChecksum;
import dev.deltalog.model.internal.json.VersionChecksumJson;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.log.JsonLogFiles;
import dev.deltalog.runtime.internal.log.JsonRecordFiles;
import dev.deltalog.runtime.internal.log.TableContext;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** Reads log files that no listing has shown, and that may well be absent. */
public final class LogReads {
    private LogReads() {}

    public static Optional<List<SingleAction>> commit(TableContext table, Path file) {
        return table.storage().stat(file).map(found -> Cursors.toList(JsonLogFiles.actions(table.storage(), found)));
    }

    public static Optional<VersionChecksum> checksum(TableContext table, long version) {
        return JsonRecordFiles.readIfValid(
                table.storage(), FileNames.checksumFile(table.logPath(), version), VersionChecksumJson.CODEC);
    }
}
