package dev.deltalog.runtime.internal.jobs.maintenance;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.runtime.internal.dv.Descriptors;
import dev.deltalog.runtime.internal.io.TreeEntry;
import dev.deltalog.runtime.internal.paths.LogPaths;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.txn.EnclosingTables;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Where a deep clone puts each file. One below the source's root keeps its path. Any other gets a name that is made from its
 * location, so that two never share one, and each run finds the same.
 */
final class CopyNames {
    private final TableState source;
    private final LoggedLocations locations;

    CopyNames(TableState source) {
        this.source = source;
        this.locations = new LoggedLocations(source.table());
    }

    /** The source's add as the copy has it, without row ids. */
    AddFile inCopy(AddFile file) {
        String logged = locations.namedBy(file).get(0);
        return RestoredFiles.addedAgain(file)
                .withPath(LogPaths.encode(keptPath(logged).orElseGet(() -> newPath(logged))))
                .withDeletionVector(file.getDeletionVector().map(this::inCopy))
                .withBaseRowId(Optional.empty())
                .withDefaultRowCommitVersion(Optional.empty());
    }

    private DeletionVectorDescriptor inCopy(DeletionVectorDescriptor vector) {
        return Descriptors.location(source.table().root(), vector)
                .map(LogPaths::absolute)
                .filter(file ->
                        Descriptors.hasAbsolutePath(vector) || keptPath(file).isEmpty())
                .map(file -> Descriptors.inRoot(vector, idOf(locations.canonical(file))))
                .orElse(vector);
    }

    /** A hidden directory may be the log's, and no vacuum looks into one. */
    private Optional<String> keptPath(String logged) {
        return locations
                .fromRoot(logged)
                .filter(path -> Stream.of(TreeEntry.parentOf(path).split("/", -1))
                        .noneMatch(name -> EnclosingTables.isHidden(name, true)));
    }

    /** The partition directories stay, below one that stands for all above them. */
    private String newPath(String logged) {
        String location = locations.canonical(LogPaths.absolute(source.table().locate(logged)));
        String above = TreeEntry.parentOf(location);
        while (TreeEntry.nameOf(above).contains("=")) {
            above = TreeEntry.parentOf(above);
        }
        return "from-" + idOf(above) + location.substring(above.length());
    }

    /** The table's id keeps these names apart from those that the source has if it is a copy itself. */
    private UUID idOf(String location) {
        return UUID.nameUUIDFromBytes((source.metadata().getId() + "\n" + location).getBytes(UTF_8));
    }
}
