package dev.deltalog.runtime.internal.upkeep;

import dev.deltalog.runtime.CommitCatalog;
import dev.deltalog.runtime.MaintenanceKind;
import dev.deltalog.runtime.MetadataChangedException;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.protocol.ProtocolSupport;
import dev.deltalog.runtime.internal.snapshot.TableState;

/** The checks that come before any write to an existing log. */
public final class WriteAccess {
    private WriteAccess() {}

    public static void checkWritable(TableState state) {
        ProtocolSupport.checkWritable(state.protocol());
        if (ProtocolSupport.isCatalogManaged(state.protocol())) {
            catalogOf(state.table());
        }
    }

    /** Whether the table has no catalog, or one that permits this work. */
    public static boolean allows(TableState state, MaintenanceKind kind) {
        return !ProtocolSupport.isCatalogManaged(state.protocol())
                || catalogOf(state.table()).allows(state.table().root(), kind);
    }

    /** Fails unless the table {@link #allows} this work. */
    public static void require(TableState state, MaintenanceKind kind) {
        if (!allows(state, kind)) {
            throw new UnsupportedTableException(
                    "The catalog of " + state.table().root() + " does not allow " + kind + " (feature catalogManaged)");
        }
    }

    public static CommitCatalog catalogOf(TableContext table) {
        CommitCatalog catalog = table.catalog();
        if (catalog == null) {
            throw new UnsupportedTableException("Cannot write to " + table.root() + ": it is managed by a catalog, and"
                    + " none was given (feature catalogManaged). Open it with DeltaLogOptions.withCatalog");
        }
        return catalog;
    }

    /** Fails if the log, as listed from the state's version, no longer belongs to the state's table. */
    public static void checkSameTable(TableState state, LogListing listing) {
        state.identity()
                .checkLeadsTo(
                        listing,
                        message -> new MetadataChangedException(
                                message + ". Take a new snapshot", listing.latestVersion()));
    }
}
