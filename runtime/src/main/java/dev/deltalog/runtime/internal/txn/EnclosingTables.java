package dev.deltalog.runtime.internal.txn;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.internal.io.LocalLinks;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.TreeEntry;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.text.Log;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.Path;

/** Finds the other table that a directory belongs to. Only its log says which rows there are deleted, and its vacuum deletes files there. */
public final class EnclosingTables {
    /** Each marks a table whose directory also holds files that are no longer part of it. */
    public static final List<String> LOGS = List.of("_delta_log", ".hoodie");

    private final TableContext table;
    private final Map<Path, Boolean> isTable = new ConcurrentHashMap<>();

    public EnclosingTables(TableContext table) {
        this.table = table;
    }

    /** Whether no table keeps data under the name, and so no vacuum deletes it. */
    public static boolean isHidden(String name, boolean isDirectory) {
        return (name.startsWith("_") || name.startsWith("."))
                && !(isDirectory && (name.contains("=") || name.equals("_change_data") || name.equals("_delta_index")));
    }

    /** Fails if a qualified file lies in another table. */
    public void checkIsInNone(Path file) {
        above(file).ifPresent(other -> {
            throw new InvalidCommitException(file + " belongs to the table " + other
                    + ". Rows that were deleted there would come back, and its"
                    + " vacuum may delete the file. Clone that table, or copy the file");
        });
    }

    /** The nearest table above a qualified file or directory, unless that is this one. */
    public Optional<Path> above(Path location) {
        Path root = LocalLinks.followed(table.root());
        Path start = location.equals(table.root()) ? root : location;
        if (start.getParent() == null || (start.equals(root) && isHidden(root.getName(), true))) {
            return Optional.empty();
        }
        for (Path directory = LocalLinks.followed(start.getParent());
                directory != null && !directory.equals(root);
                directory = directory.getParent()) {
            if (isTable.computeIfAbsent(directory, this::hasLog)) {
                return Optional.of(directory);
            }
            if (isHidden(directory.getName(), true)) {
                break;
            }
        }
        return Optional.empty();
    }

    private boolean hasLog(Path directory) {
        try {
            Storage storage = table.storageOf(directory);
            return LOGS.stream()
                    .map(name -> TreeEntry.locate(directory, name))
                    .anyMatch(
                            log -> storage.exists(log) && !storage.list(log, "").isEmpty());
        } catch (DeltaLogException e) {
            // Credentials often reach no further than the table, and a file elsewhere needs no connector here.
            Log.of(EnclosingTables.class).debug("Cannot look for a table at {}", directory, e);
            return false;
        }
    }
}
