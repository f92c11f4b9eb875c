package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.Action;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.ConcurrentDeleteDeleteException;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.MetadataChangedException;
import dev.deltalog.runtime.ProtocolChangedException;
import dev.deltalog.runtime.internal.log.CommitWalk;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.protocol.Normalized;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.upkeep.SafetyGate;
import dev.deltalog.runtime.internal.upkeep.WriteAccess;
import dev.deltalog.runtime.maintenance.RewriteBin;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The files that a rewrite has yet to replace. It follows the log from the planned version on, so that each batch can build on the
 * newest one, and reads only the commits of other writers.
 */
final class PendingBins {
    private final TableContext table;
    private final long plannedVersion;

    /** The newest add of each file, by the key of its path. */
    private final Map<String, AddFile> files = new HashMap<>();

    /** The version that took each of these files away, or rows from it. */
    private final Map<String, Long> lost = new LinkedHashMap<>();

    private TableState newest;
    private long ownVersion = -1;

    /** Passes the gate, and fails if the plan is stale already. */
    PendingBins(TableState planned, List<RewriteBin> bins) {
        this.table = planned.table();
        this.plannedVersion = planned.version();
        LogListing listing = SafetyGate.pass(planned);
        this.newest = planned.fromLogAlone();
        // The engine goes by the planned definition, which may come from a checksum.
        if (!Normalized.isSameState(newest.metadata(), planned.metadata())
                || !Normalized.isSameState(newest.protocol(), planned.protocol())) {
            throw new CorruptLogException("The checksum of version " + plannedVersion + " of " + table.root()
                    + " has another protocol or metadata than the log. Run repair");
        }
        bins.forEach(bin -> bin.getFiles().forEach(file -> files.put(keyOf(file), file)));
        follow(listing);
        checkAll();
    }

    /** The newest version. It fails if the table's definition has changed. */
    TableState catchUp() {
        LogListing listing = LogListing.from(table, newest.version());
        WriteAccess.checkSameTable(newest, listing);
        follow(listing);
        return newest;
    }

    /** The files of a bin that is about to be committed, as the newest version has them. It fails if one is lost. */
    List<AddFile> take(RewriteBin bin) {
        return bin.getFiles().stream()
                .map(this::keyOf)
                .map(key -> {
                    check(key);
                    return Objects.requireNonNull(files.remove(key));
                })
                .toList();
    }

    void committed(long version) {
        ownVersion = version;
    }

    /** Fails if a file is known to be lost, since no more work should be spent on such a plan. */
    void checkAll() {
        lost.keySet().forEach(this::check);
    }

    private void check(String key) {
        Long version = lost.get(key);
        if (version != null) {
            throw new ConcurrentDeleteDeleteException(
                    message(
                            version,
                            "removed '" + Objects.requireNonNull(files.get(key)).getPath() + "', or rows of it"),
                    version);
        }
    }

    private void follow(LogListing listing) {
        long latest = listing.latestVersion();
        if (latest > newest.version()) {
            CommitWalk.between(table, listing, newest.version() + 1, latest)
                    .commits()
                    .filter(commit -> commit.getVersion() != ownVersion)
                    .forEach(commit -> {
                        try (Stream<SingleAction> lines = commit.lines()) {
                            lines.forEach(line -> see(line.unwrap(), commit.getVersion()));
                        }
                    });
            newest = newest.advanceTo(latest, listing, Map.of());
        }
    }

    private void see(Action action, long version) {
        if (action instanceof Metadata) {
            throw new MetadataChangedException(message(version, "changed the table's metadata"), version);
        } else if (action instanceof Protocol) {
            throw new ProtocolChangedException(message(version, "changed the protocol"), version);
        } else if (action instanceof AddFile || action instanceof RemoveFile) {
            String key = keyOf((FileAction) action);
            AddFile planned = files.get(key);
            if (planned == null) {
                return;
            }
            // A file that only gets other statistics keeps its rows.
            if (action instanceof AddFile add
                    && add.getSize() == planned.getSize()
                    && table.fileKeys().of(add).equals(table.fileKeys().of(planned))) {
                files.put(key, add);
            } else {
                lost.putIfAbsent(key, version);
            }
        }
    }

    private String keyOf(FileAction file) {
        return table.fileKeys().canonical(file.getPath());
    }

    private String message(long version, String deed) {
        return "Cannot rewrite the files of " + table.root() + " as planned at version " + plannedVersion + ": version "
                + version + " " + deed + ". Make a new plan";
    }
}
