package dev.deltalog.runtime.internal.jobs.unity;

import dev.deltalog.model.Metadata;
import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.Commit;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.VersionNotFoundException;
import dev.deltalog.runtime.internal.io.IoFailures;
import dev.deltalog.runtime.internal.io.concurrent.Lazy;
import dev.deltalog.runtime.internal.jobs.unity.messages.TableEntry;
import dev.deltalog.runtime.internal.snapshot.history.CommitLog;
import dev.deltalog.runtime.internal.table.DeltaLogImpl;
import dev.deltalog.runtime.unity.UnityTable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Implements {@link UnityTable} on the Delta API of the catalog. */
public final class UnityTableImpl extends UnityTable {
    private final TableApi api;

    private final String id;

    private final Optional<ManagedCommits> commits;

    private final TableAccess access;

    private final Lazy<DeltaLog> log;

    public UnityTableImpl(TableApi api, TableEntry entry, TableAccess.Settings settings) {
        this.api = api;
        this.id = entry.getTableUuid();
        this.commits = ManagedCommits.of(api, entry);
        this.access = new TableAccess(settings, api.endpoint(), entry.getLocation(), api::credentials);
        this.log = new Lazy<>(() -> access.open(commits, false));
    }

    @Override
    public String getName() {
        return api.name().toString();
    }

    @Override
    public String getId() {
        return id;
    }

    @Override
    public Path getLocation() {
        return access.location();
    }

    @Override
    public boolean isManaged() {
        return commits.isPresent();
    }

    @Override
    public DeltaLog log() {
        return log.get();
    }

    @Override
    public Configuration configurationToRead() {
        return access.configuration(false);
    }

    @Override
    public Configuration configurationToWrite() {
        return access.configuration(true);
    }

    @Override
    public void updateEntry() {
        if (isManaged()) {
            return;
        }
        Snapshot latest = log().snapshot();
        try {
            new ExternalEntry(api, id)
                    .show(
                            new ExternalEntry.Definition(
                                    latest.getVersion(),
                                    latest.timestamp().orElseGet(access::now),
                                    latest.getProtocol(),
                                    latest.getMetadata(),
                                    List.copyOf(latest.getDomainMetadata().values())),
                            this::metadataAt,
                            this::everyMetadata);
        } catch (IOException e) {
            throw IoFailures.cannot("update the entry of " + api.name(), e);
        }
    }

    private Stream<Metadata> everyMetadata() {
        long earliest = log().earliestVersion();
        return Stream.concat(
                metadataAt(earliest).stream(),
                CommitLog.changes(DeltaLogImpl.tableOf(log()), earliest + 1, Optional.empty())
                        .flatMap(Commit::lines)
                        .map(SingleAction::unwrap)
                        .filter(Metadata.class::isInstance)
                        .map(Metadata.class::cast));
    }

    private Optional<Metadata> metadataAt(long version) {
        try {
            return Optional.of(log().snapshotAt(version).getMetadata());
        } catch (VersionNotFoundException cleanedUp) {
            return Optional.empty();
        }
    }

    @Override
    public String toString() {
        return "UnityTable{" + api.name() + " at " + getLocation() + "}";
    }
}
