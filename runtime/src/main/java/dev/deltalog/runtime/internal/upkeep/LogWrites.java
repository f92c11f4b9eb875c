package dev.deltalog.runtime.internal.upkeep;

import dev.deltalog.runtime.StorageException;
import dev.deltalog.runtime.internal.io.Storage.Content;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.log.TableContext;
import java.io.FileNotFoundException;
import java.io.IOException;
import org.apache.hadoop.fs.Path;

/** Storage calls for files that are safe to write again, so that an open outcome is just a failure. */
final class LogWrites {
    private LogWrites() {}

    static boolean putIfAbsent(TableContext table, Path file, Content content) {
        try {
            return table.storage().putIfAbsent(file, content);
        } catch (IOException e) {
            throw new StorageException("Cannot write " + file, e);
        }
    }

    static void overwrite(TableContext table, Path file, Content content) {
        try {
            table.storage().overwrite(file, content);
        } catch (IOException e) {
            throw new StorageException("Cannot write " + file, e);
        }
    }

    static StoredFile written(TableContext table, Path file) {
        return LogReads.stat(table, file)
                .orElseThrow(
                        () -> new StorageException("Cannot write " + file, new FileNotFoundException("it is gone")));
    }

    static void delete(TableContext table, StoredFile file) {
        try {
            table.storage().delete(file.path());
        } catch (IOException e) {
            throw new StorageException("Cannot delete " + file, e);
        }
    }
}
