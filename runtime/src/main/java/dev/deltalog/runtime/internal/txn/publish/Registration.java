package dev.deltalog.runtime.internal.txn.publish;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.CommitOutcomeUnknownException;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.protocol.ProtocolSupport;
import dev.deltalog.runtime.internal.txn.PreparedCommit;
import dev.deltalog.runtime.internal.txn.ReadSnapshot;
import dev.deltalog.runtime.internal.upkeep.WriteAccess;
import java.io.IOException;

/** The last step of creating a catalog-managed table: its first commit is written, and the catalog takes it or not. */
final class Registration {
    private Registration() {}

    static void ifNewManagedTable(PreparedCommit prepared, CommitAttempt first) {
        ReadSnapshot snapshot = prepared.transaction().snapshot();
        if (!snapshot.isNew() || !ProtocolSupport.isCatalogManaged(first.protocol())) {
            return;
        }
        TableContext table = snapshot.table();
        try {
            WriteAccess.catalogOf(table).register(table.root(), new Proposal(snapshot, first));
        } catch (DeltaLogException refusal) {
            try {
                // Only the catalog can add a version, so nothing builds on this file. It would block a second try.
                table.storage().delete(FileNames.deltaFile(table.logPath(), first.version()));
            } catch (DeltaLogException e) {
                refusal.addSuppressed(e);
            }
            throw refusal;
        } catch (IOException | RuntimeException e) {
            throw new CommitOutcomeUnknownException(table.root().toString(), first.version(), prepared.txnId(), e);
        }
    }
}
