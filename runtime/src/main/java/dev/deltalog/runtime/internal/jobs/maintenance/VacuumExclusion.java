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
        OwningTables owners = new OwningTables(state.table());
        try (Stream<AddFile> files = adds.get()) {
            files.forEach(owners::add);
        }
        List<Lease> leases = new ArrayList<>();
        try {
            for (MarkerFolder folder : owners.markerFolders()) {
                // The vacuum of a table that has no marker of this one does not spare its files at any time.
                if (folder.tableRoot().equals(state.table().root())
                        || CloneMarker.isIn(folder, state.metadata().getId())) {
                    leases.add(Lease.take(folder, Lease.Kind.RESTORE));
                }
            }
            return work.apply(() -> leases.forEach(Lease::keepAlive));
        } finally {
            leases.forEach(Lease::close);
        }
    }
}
