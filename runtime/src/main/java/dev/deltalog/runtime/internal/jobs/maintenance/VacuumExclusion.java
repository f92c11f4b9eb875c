package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.TableBusyException;
import dev.deltalog.runtime.internal.snapshot.TableState;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Keeps vacuums away while a commit brings files into a table that are old enough for them to delete. */
final class VacuumExclusion {
    private VacuumExclusion() {}

    /**
     * Does the work under a lease on each table that owns some of the files. It is given the means to keep those leases alive.
     *
     * @throws TableBusyException if a vacuum is running on one of those tables
     */
    static <T> T during(TableState state, Supplier<Stream<AddFile>> adds, Function<Runnable, T> work) {
        List<Lease> leases = new ArrayList<>();
        try {
            folders(state, adds).forEach(folder -> leases.add(Lease.take(folder, Lease.Kind.RESTORE)));
            return work.apply(() -> leases.forEach(Lease::keepAlive));
        } finally {
            leases.forEach(Lease::close);
        }
    }

    /** Fails as {@link #during} would, but takes no lease. */
    static void checkNoneRuns(TableState state, Supplier<Stream<AddFile>> adds) {
        folders(state, adds).forEach(folder -> Lease.checkNoneIsHeld(folder, Lease.Kind.VACUUM));
    }

    private static List<MarkerFolder> folders(TableState state, Supplier<Stream<AddFile>> adds) {
        OwningTables owners = new OwningTables(state.table());
        try (Stream<AddFile> files = adds.get()) {
            files.forEach(owners::add);
        }
        // The vacuum of a table that has no marker of this one does not spare its files at any time.
        return owners.markerFolders().stream()
                .filter(folder -> folder.tableRoot().equals(state.table().root())
                        || CloneMarker.isIn(folder, state.metadata().getId()))
                .toList();
    }
}
