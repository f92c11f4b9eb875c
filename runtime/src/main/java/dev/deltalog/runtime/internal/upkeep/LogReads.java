package dev.deltalog.runtime.internal.upkeep;

import dev.deltalog.model.SingleAction;
import dev.deltalog.model.VersionChecksum;
import dev.deltalog.runtime.StorageException;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.log.JsonLogFiles;
import dev.deltalog.runtime.internal.log.TableContext;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** Reads log files that no listing has shown, and that may well be absent. */
public final class LogReads {
    private LogReads() {}

    public static Optional<List<SingleAction>> commit(TableContext table, Path file) {
        return stat(table, file).map(found -> Cursors.toList(JsonLogFiles.actions(table.storage(), found)));
    }

    public static Optional<VersionChecksum> checksum(TableContext table, long version) {
        return stat(table, FileNames.checksumFile(table.logPath(), version))
                .flatMap(found -> JsonLogFiles.checksum(table, found));
    }

    static Optional<StoredFile> stat(TableContext table, Path file) {
        try {
            return table.storage().stat(file);
        } catch (IOException e) {
            throw new StorageException("Cannot read " + file, e);
        }
    }

    static List<StoredFile> list(TableContext table, Path directory) {
        try {
            return table.storage().list(directory, "");
        } catch (FileNotFoundException e) {
            return List.of();
        } catch (IOException e) {
            throw new StorageException("Cannot list " + directory, e);
        }
    }
}
