package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.Protocol;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.paths.FingerprintTable;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.txn.ReadSnapshot;
import java.util.Optional;

/**
 * The row ids with which a file comes back. The specification ties them to the last add of its path, which may be later than the
 * restored version: a file gets its ids when row tracking is enabled.
 */
final class LastRowIds {
    private final ReadSnapshot snapshot;
    private final boolean tracksRows;
    private final boolean keepsOldIds;

    /** From a path to its base row id and its default row commit version. */
    private final FingerprintTable byPath = new FingerprintTable(2);

    LastRowIds(TableState target, ReadSnapshot snapshot, Protocol restored) {
        this.snapshot = snapshot;
        this.tracksRows = Feature.ROW_TRACKING.isSupported(restored);
        // This name changes only when the feature is dropped. Ids start again after that, so the old ones may be taken.
        TableProperty column = TableProperty.MATERIALIZED_ROW_ID_COLUMN;
        this.keepsOldIds = !column.isSet(target.metadata())
                || column.text(target.metadata())
                        .equals(column.text(snapshot.state().metadata()));
        if (tracksRows && keepsOldIds) {
            Cursors.forEach(
                    snapshot.state().tombstones(),
                    tombstone -> note(tombstone, tombstone.getBaseRowId(), tombstone.getDefaultRowCommitVersion()));
        }
    }

    /** Call it for each live file, which overrules the tombstones of its path. */
    void sawLive(AddFile file) {
        if (tracksRows) {
            note(file, file.getBaseRowId(), file.getDefaultRowCommitVersion());
        }
    }

    /** A file that is left without ids gets new ones from the commit. */
    AddFile applyTo(AddFile file) {
        Optional<long[]> last = byPath.isEmpty() ? Optional.empty() : byPath.get(snapshot.pathPrint(file));
        return last.isEmpty() && keepsOldIds
                ? file
                : file.withBaseRowId(last.map(ids -> ids[0])).withDefaultRowCommitVersion(last.map(ids -> ids[1]));
    }

    private void note(FileAction file, Optional<Long> baseRowId, Optional<Long> commitVersion) {
        if (baseRowId.isPresent() && commitVersion.isPresent()) {
            byPath.add(snapshot.pathPrint(file), baseRowId.get(), commitVersion.get());
        }
    }
}
