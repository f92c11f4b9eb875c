package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.internal.dv.Descriptors;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.paths.LogPaths;
import dev.deltalog.runtime.internal.text.Texts;
import java.util.List;
import java.util.Optional;

/** Finds the files that actions name, as paths from a table's root. */
final class LoggedLocations {
    private final TableContext table;
    private final String prefix;

    LoggedLocations(TableContext table) {
        this.table = table;
        String root = canonical(table.root().toUri().toString());
        this.prefix = root.endsWith("/") ? root : root + "/";
    }

    /** The logged paths of the action's file and of its deletion vector's. Fails if either cannot be a file's. */
    List<String> namedBy(FileAction action) {
        String path = action.getPath();
        if (path.isEmpty() || path.indexOf('\0') >= 0 || path.contains("%00")) {
            throw new CorruptLogException(
                    "The log of " + table.root() + " names a file by " + Texts.quote(path) + ", which is no path");
        }
        Optional<DeletionVectorDescriptor> vector = action instanceof AddFile add
                ? add.getDeletionVector()
                : action instanceof RemoveFile remove ? remove.getDeletionVector() : Optional.empty();
        return vector.flatMap(descriptor -> Descriptors.location(table.root(), descriptor))
                .map(file -> List.of(path, file.toUri().toString()))
                .orElseGet(() -> List.of(path));
    }

    /** Empty unless the path lies below the root. */
    Optional<String> fromRoot(String logged) {
        String path = canonical(logged);
        if (LogPaths.isAbsolute(logged)) {
            path = path.startsWith(prefix) ? path.substring(prefix.length()) : "";
        }
        return path.isEmpty() || path.equals("..") || path.startsWith("../") ? Optional.empty() : Optional.of(path);
    }

    String canonical(String logged) {
        return table.fileKeys().canonical(logged);
    }
}
