package dev.deltalog.cli;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.Commit;
import dev.deltalog.runtime.FileLocations;
import java.io.File;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/**
 * The data file that a user means: by its path as logged or as decoded, by its location from the table's root or the working
 * directory, or by its bare name.
 */
final class NamedFile {
    private final Path root;
    private final String typed;
    private final Set<String> locations = new HashSet<>();

    NamedFile(Path root, String typed) {
        this.root = root;
        this.typed = typed.strip();
        locations.add(new Path(root, new Path(null, null, (this.typed.startsWith("/") ? "" : "./") + this.typed))
                .toString());
        locations.add(new Path(null, null, new File(this.typed).getAbsolutePath())
                .toUri()
                .getPath());
        locations.add(FileLocations.resolve(root, this.typed).toString());
        locations.add(this.typed.replaceFirst("^file:/+", "file:/"));
    }

    /** The adds and removes of this file in a commit, in order. */
    List<FileAction> actionsIn(Commit commit) {
        try (Stream<SingleAction> lines = commit.lines()) {
            return lines.flatMap(line -> Stream.<FileAction>concat(line.getAdd().stream(), line.getRemove().stream()))
                    .filter(this::matches)
                    .toList();
        }
    }

    private boolean matches(FileAction file) {
        Path location = FileLocations.resolve(root, file);
        return typed.equals(location.getName())
                || locations.contains(location.toString())
                || locations.contains(location.toUri().getPath());
    }

    /** What those actions did, in a word or three. */
    static String describe(List<FileAction> actions) {
        boolean added = actions.stream().anyMatch(AddFile.class::isInstance);
        boolean removed = actions.stream().anyMatch(RemoveFile.class::isInstance);
        return added && removed ? "new deletion vector" : added ? "added" : "removed";
    }
}
