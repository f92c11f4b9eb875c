package dev.deltalog.runtime.internal.txn.publish;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.SetTransaction;
import dev.deltalog.model.internal.json.ActionKind;
import dev.deltalog.runtime.ConcurrentAppendException;
import dev.deltalog.runtime.ConcurrentDeleteDeleteException;
import dev.deltalog.runtime.ConcurrentDeleteReadException;
import dev.deltalog.runtime.ConcurrentTransactionException;
import dev.deltalog.runtime.MetadataChangedException;
import dev.deltalog.runtime.ProtocolChangedException;
import dev.deltalog.runtime.internal.io.concurrent.Lazy;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.ProtocolSupport;
import dev.deltalog.runtime.internal.protocol.Protocols;
import dev.deltalog.runtime.internal.protocol.StateKey;
import dev.deltalog.runtime.internal.txn.NamedFiles;
import dev.deltalog.runtime.internal.txn.PreparedCommit;
import dev.deltalog.runtime.internal.txn.ReadSet;
import dev.deltalog.runtime.internal.txn.ReadSnapshot;
import java.util.Iterator;
import java.util.Set;
import java.util.stream.Stream;

/** Decides whether a prepared commit still holds after another writer's commit. */
public final class ConflictChecker {

    private final PreparedCommit prepared;
    private final ReadSnapshot snapshot;
    private final ReadSet reads;
    private final Lazy<NamedFiles> added;
    private final Lazy<NamedFiles> removed;
    private boolean sharesPath;

    ConflictChecker(PreparedCommit prepared) {
        this.prepared = prepared;
        this.snapshot = prepared.transaction().snapshot();
        this.reads = prepared.transaction().reads();
        this.added = new Lazy<>(() -> new NamedFiles(snapshot, prepared.actions().adds));
        this.removed = new Lazy<>(() -> new NamedFiles(snapshot, prepared.actions().removes));
    }

    /** Whether a commit that passed has an action for a path of ours, so that what was looked up there may be out of date. */
    boolean sharesPath() {
        return sharesPath;
    }

    /** {@code protocol} is the table's just before the concurrent commit. */
    void check(WinningCommit winner, Protocol protocol) {
        if (snapshot.isNew()) {
            throw snapshot.tableExists(winner.version());
        }
        if (prepared.transaction().isDropStep() && prepared.actions().metadata != null) {
            throw new MetadataChangedException(message(winner, "came before a step of the drop"), winner.version());
        }
        checkProtocol(winner, protocol);
        checkMetadata(winner);
        checkOtherState(winner);
        checkVacuum(winner);
        // No file action can conflict with a plain append, so a large commit is not read a second time.
        if (!prepared.isBlindAppend() || !reads.known().isEmpty()) {
            checkFiles(winner);
        }
    }

    private void checkProtocol(WinningCommit winner, Protocol before) {
        Protocol after = winner.actions().protocol;
        if (after == null) {
            return;
        }
        if (prepared.actions().protocol != null) {
            throw new ProtocolChangedException(message(winner, "also changed the protocol"), winner.version());
        }
        ProtocolSupport.checkWritable(after);
        if (!Protocols.includes(after, before)) {
            throw new ProtocolChangedException(message(winner, "dropped a table feature"), winner.version());
        }
        for (Feature feature : Feature.values()) {
            if (feature.isSupported(after)
                    && !feature.isSupported(before)
                    && !feature.isSafeToGain(after, prepared.metadata())) {
                throw new ProtocolChangedException(
                        message(winner, "added the table feature " + feature.wireName()), winner.version());
            }
        }
    }

    private void checkMetadata(WinningCommit winner) {
        if (winner.actions().metadata != null) {
            throw new MetadataChangedException(message(winner, "changed the table's metadata"), winner.version());
        }
    }

    private void checkOtherState(WinningCommit winner) {
        Set<StateKey> ours = Set.copyOf(prepared.actions().stateKeys());
        for (StateKey key : winner.actions().stateKeys()) {
            // As in Delta Spark, an application's version conflicts only with a transaction that read it.
            if (key.kind() != ActionKind.TXN && ours.contains(key)) {
                throw new ConcurrentTransactionException(message(winner, "also wrote the " + key), winner.version());
            }
        }
        for (SetTransaction txn : winner.actions().transactions) {
            if (reads.hasApp(txn.getAppId())) {
                throw new ConcurrentTransactionException(
                        message(winner, "set the version of appId '" + txn.getAppId() + "', which we read"),
                        winner.version());
            }
        }
    }

    /** VACUUM knows nothing of a restore in flight, and deletes the very files that it brings back. */
    private void checkVacuum(WinningCommit winner) {
        boolean bringsFilesBack = prepared.transaction().restored().isPresent()
                || (prepared.transaction().isUndo() && !prepared.actions().adds.isEmpty());
        if (bringsFilesBack && winner.actions().info.getOperation().orElse("").startsWith("VACUUM")) {
            throw new ConcurrentDeleteReadException(
                    message(winner, "may have deleted files of the version to restore"), winner.version());
        }
    }

    /** One pass. An add that conflicts is reported first, then a remove of what we read, and then one of what we remove. */
    private void checkFiles(WinningCommit winner) {
        boolean addsCount = addsCount(winner);
        String read = null;
        String alsoRemoved = null;
        try (Stream<FileAction> files = winner.files().get()) {
            for (Iterator<FileAction> each = files.iterator(); each.hasNext(); ) {
                FileAction file = each.next();
                boolean weRemove = removed.get().hasPath(file);
                if (prepared.transaction().isUndo() && (weRemove || added.get().hasPath(file))) {
                    throw new ConcurrentDeleteReadException(
                            message(winner, "touched '" + file.getPath() + "', which the revert changes"),
                            winner.version());
                }
                if (file instanceof AddFile add
                        && addsCount
                        && (prepared.metadata().getPartitionColumns().isEmpty() || reads.hasPartitionOf(add))) {
                    throw new ConcurrentAppendException(
                            message(winner, "added '" + add.getPath() + "' to data that we read"), winner.version());
                }
                if (file instanceof RemoveFile
                        && read == null
                        && (reads.hasFile(file) || (reads.restates(file) && !weRemove))) {
                    read = file.getPath();
                }
                if (file instanceof RemoveFile && alsoRemoved == null && weRemove) {
                    alsoRemoved = file.getPath();
                }
                sharesPath |= weRemove
                        || (reads.known().at(file.getPath()) != null
                                && added.get().hasPath(file));
            }
        }
        if (read != null) {
            throw new ConcurrentDeleteReadException(
                    message(winner, "removed '" + read + "', which we read"), winner.version());
        }
        if (alsoRemoved != null) {
            throw new ConcurrentDeleteDeleteException(
                    message(winner, "also removed '" + alsoRemoved + "'"), winner.version());
        }
    }

    private boolean addsCount(WinningCommit winner) {
        // A revert keeps later commits, whether they land before its plan or after it.
        if (prepared.transaction().isUndo() && prepared.actions().metadata == null) {
            return false;
        }
        return !prepared.isBlindAppend()
                && switch (prepared.isolationLevel()) {
                    case SERIALIZABLE -> true;
                    case WRITE_SERIALIZABLE ->
                        !winner.actions().info.isBlindAppend() || prepared.actions().metadata != null;
                    case SNAPSHOT_ISOLATION -> false;
                };
    }

    private String message(WinningCommit winner, String deed) {
        return "Cannot commit to " + snapshot.table().root() + " from version " + snapshot.version() + ": " + winner
                + " " + deed + ". Take a new snapshot and redo the work";
    }
}
