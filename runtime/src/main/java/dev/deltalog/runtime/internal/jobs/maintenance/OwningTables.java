package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.FileAction;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.log.TableContext;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** Finds the tables in whose directories some files lie, since a vacuum of any of them could delete those files. */
final class OwningTables {
    private final TableContext table;
    private final LoggedLocations locations;
    private final Set<Path> directoriesElsewhere = new LinkedHashSet<>();
    private boolean hasOwnFiles;

    /** For actions of this table's log. */
    OwningTables(TableContext table) {
        this.table = table;
        this.locations = new LoggedLocations(table);
    }

    void add(FileAction file) {
        for (String logged : locations.namedBy(file)) {
            if (locations.fromRoot(logged).isPresent()) {
                hasOwnFiles = true;
            } else {
                directoriesElsewhere.add(table.locate(logged).getParent());
            }
        }
    }

    Set<Path> directoriesElsewhere() {
        return directoriesElsewhere;
    }

    /** The nearest table above a directory owns it, as the vacuum of one further up spares a nested table. */
    List<MarkerFolder> markerFolders() {
        Set<Path> roots = new LinkedHashSet<>(hasOwnFiles ? List.of(table.root()) : List.of());
        Set<Path> seen = new HashSet<>();
        for (Path start : directoriesElsewhere) {
            Stream.iterate(start, directory -> directory != null && seen.add(directory), Path::getParent)
                    .filter(this::hasLog)
                    .findFirst()
                    .ifPresent(roots::add);
        }
        return roots.stream().map(root -> MarkerFolder.of(table, root)).toList();
    }

    private boolean hasLog(Path directory) {
        Storage storage = table.storageOf(directory);
        Path log = FileNames.logDirPath(directory);
        return storage.exists(log) || !storage.list(log, "").isEmpty();
    }
}
