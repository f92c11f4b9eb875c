package dev.deltalog.runtime.internal.jobs.unity;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.runtime.CommitBacklogException;
import dev.deltalog.runtime.CommitCatalog;
import dev.deltalog.runtime.CommitProposal;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.MaintenanceKind;
import dev.deltalog.runtime.RatifiedCommits;
import dev.deltalog.runtime.UnsupportedTableException;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.files.LogFile;
import dev.deltalog.runtime.internal.io.IoFailures;
import dev.deltalog.runtime.internal.jobs.unity.messages.AddCommit;
import dev.deltalog.runtime.internal.jobs.unity.messages.CredentialsResponse;
import dev.deltalog.runtime.internal.jobs.unity.messages.LoadTableResponse;
import dev.deltalog.runtime.internal.jobs.unity.messages.SetLatestBackfilledVersion;
import dev.deltalog.runtime.internal.jobs.unity.messages.StagedCommitEntry;
import dev.deltalog.runtime.internal.jobs.unity.messages.StagingTableResponse;
import dev.deltalog.runtime.internal.jobs.unity.messages.TableEntry;
import dev.deltalog.runtime.internal.jobs.unity.messages.TableUpdate;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.text.Texts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** The commits of one managed table.  */
public final class ManagedCommits implements CommitCatalog {
    public static final String ID_PROPERTY = "io.unitycatalog.tableId";

    /** The catalog has no name for the other kinds, and so allows none of them. */
    private static final Map<MaintenanceKind, String> OPERATIONS = Map.of(
            MaintenanceKind.REWRITE,
            "DATA_REORGANIZATION",
            MaintenanceKind.VACUUM,
            "DATA_CLEANUP",
            MaintenanceKind.LOG_CLEANUP,
            "METADATA_CLEANUP");

    /** The server checks these only when the protocol changes, so a table that lost one could never be upgraded. */
    private static final Map<TableProperty, String> REQUIRED = Map.of(
            TableProperty.ENABLE_DELETION_VECTORS,
            "true",
            TableProperty.CHECKPOINT_POLICY,
            "v2",
            TableProperty.ENABLE_IN_COMMIT_TIMESTAMPS,
            "true",
            TableProperty.CHECKPOINT_STATS_AS_STRUCT,
            "true",
            TableProperty.CHECKPOINT_STATS_AS_JSON,
            "true");

    private final TableApi api;
    private final String id;
    private final String location;
    private volatile boolean registered;

    private ManagedCommits(TableApi api, String id, String location, boolean registered) {
        this.api = api;
        this.id = id;
        this.location = location;
        this.registered = registered;
    }

    /** Empty for a table whose commits go to the file system. The feature decides that, and not the table's type. */
    public static Optional<ManagedCommits> of(TableApi api, TableEntry entry) {
        return "supported".equals(entry.getProperties().get("delta.feature." + Feature.CATALOG_MANAGED.wireName()))
                ? Optional.of(new ManagedCommits(api, entry.getTableUuid(), entry.getLocation(), true))
                : Optional.empty();
    }

    public static ManagedCommits ofNewTable(TableApi api, StagingTableResponse staged) {
        return new ManagedCommits(api, staged.getTableId(), staged.getLocation(), false);
    }

    /** Until the table has its name, its credentials are asked for by its id. */
    public CredentialsResponse credentials(boolean toWrite) throws IOException {
        return registered ? api.credentials(toWrite) : api.stagingCredentials(id);
    }

    @Override
    public RatifiedCommits ratifiedCommits(Path tableRoot) throws IOException {
        if (!registered) {
            return RatifiedCommits.none();
        }
        LoadTableResponse table = api.load(id);
        long latest = table.getLatestTableVersion()
                .orElseThrow(() -> new IOException("the catalog did not give the latest version of " + api.name()));
        return RatifiedCommits.of(
                latest,
                table.getCommits().stream()
                        .map(commit -> status(tableRoot, commit))
                        .toList());
    }

    private FileStatus status(Path tableRoot, StagedCommitEntry commit) {
        Path directory = FileNames.unbackfilledDeltaFile(FileNames.logDirPath(tableRoot), commit.getVersion())
                .getParent();
        String name = commit.getFileName();
        if (!name.matches("[\\w.-]+")
                || !(FileNames.parse(new Path(directory, name)) instanceof LogFile.StagedCommit staged)
                || staged.getVersion() != commit.getVersion()) {
            throw new CorruptLogException("The catalog names " + Texts.quote(name) + " as version "
                    + commit.getVersion() + " of " + api.name() + ", which is no staged commit of that version");
        }
        return new FileStatus(
                commit.getFileSize(), false, 1, 0, commit.getFileModificationTimestamp(), new Path(directory, name));
    }

    @Override
    public void register(Path tableRoot, CommitProposal firstCommit) throws IOException {
        try {
            api.create(Entries.creation(api.name(), location, firstCommit));
        } catch (IOException doubt) {
            settleCreation(doubt);
        }
        registered = true;
    }

    /** Returns if the name is this table's after all. */
    private void settleCreation(IOException doubt) throws IOException {
        String owner;
        try {
            owner = api.load().getMetadata().getTableUuid();
        } catch (IOException | DeltaLogException e) {
            doubt.addSuppressed(e);
            throw doubt;
        }
        if (!owner.equals(id)) {
            throw new DeltaLogException("Cannot create " + api.name() + ": a table of that name already exists", doubt);
        }
    }

    @Override
    public boolean ratify(Path tableRoot, CommitProposal commit) throws IOException {
        checkAllowed(tableRoot, commit);
        List<TableUpdate> updates = new ArrayList<>(Entries.domainChanges(commit.getDomainMetadata()));
        commit.getMetadata()
                .ifPresent(after -> updates.addAll(Entries.metadataChange(commit.getPreviousMetadata(), after)));
        commit.getProtocol().map(Entries::protocolChange).ifPresent(updates::add);
        FileStatus file = commit.stage();
        updates.add(AddCommit.builder()
                .commit(StagedCommitEntry.builder()
                        .version(commit.getVersion())
                        .timestamp(commit.getTimestamp().toEpochMilli())
                        .fileName(file.getPath().getName())
                        .fileSize(file.getLen())
                        .fileModificationTimestamp(file.getModificationTime())
                        .build())
                .build());
        try {
            api.update("commit version " + commit.getVersion() + " of", id, updates);
            return true;
        } catch (Refusal refusal) {
            if (refusal.isVersionTaken()) {
                return false;
            }
            throw refusal.isBacklog() ? new CommitBacklogException(String.valueOf(refusal.getMessage())) : refusal;
        }
    }

    /** The server does not read a commit, and leaves these rules to its clients. */
    private void checkAllowed(Path tableRoot, CommitProposal commit) {
        if (commit.getMetadata()
                .filter(after -> !id.equals(after.getConfiguration().get(ID_PROPERTY)))
                .isPresent()) {
            throw new InvalidCommitException(
                    "Cannot commit to " + api.name() + ": the property " + ID_PROPERTY + " must stay " + id);
        }
        commit.getMetadata()
                .ifPresent(after -> REQUIRED.forEach((property, value) -> {
                    Predicate<Metadata> hasIt =
                            metadata -> value.equals(metadata.getConfiguration().get(property.toString()));
                    if (!hasIt.test(after)
                            && commit.getPreviousMetadata().filter(hasIt).isPresent()) {
                        throw new InvalidCommitException("Cannot commit to " + api.name() + ": Unity Catalog requires "
                                + property + "=" + value + " of a managed table");
                    }
                }));
        if (commit.actions().noneMatch(action -> action instanceof FileAction file && file.isDataChange())
                && commit.actions().anyMatch(RemoveFile.class::isInstance)
                && !allows(tableRoot, MaintenanceKind.REWRITE)) {
            throw new UnsupportedTableException("Cannot commit to " + api.name()
                    + ": the commit only rewrites files, and Unity Catalog does not allow that on this table");
        }
    }

    @Override
    public boolean allows(Path tableRoot, MaintenanceKind kind) {
        try {
            return registered
                    && OPERATIONS.containsKey(kind)
                    && api.load(id).getAllowedMaintenanceOperations().contains(OPERATIONS.get(kind));
        } catch (IOException e) {
            throw IoFailures.cannot("ask what the catalog allows on " + api.name(), e);
        }
    }

    @Override
    public void onPublished(Path tableRoot, long version) throws IOException {
        // The first commit was never staged, and the server refuses a report of it.
        if (version > 0) {
            api.update(
                    "report the published commits of",
                    id,
                    List.of(SetLatestBackfilledVersion.builder()
                            .latestPublishedVersion(version)
                            .build()));
        }
    }
}
