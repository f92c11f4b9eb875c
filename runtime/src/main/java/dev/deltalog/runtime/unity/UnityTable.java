package dev.deltalog.runtime.unity;

import dev.deltalog.model.Metadata;
import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.Commit;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.VersionNotFoundException;
import dev.deltalog.runtime.internal.io.IoFailures;
import dev.deltalog.runtime.internal.io.concurrent.Lazy;
import dev.deltalog.runtime.internal.unity.ExternalEntry;
import dev.deltalog.runtime.internal.unity.ManagedCommits;
import dev.deltalog.runtime.internal.unity.TableApi;
import dev.deltalog.runtime.internal.unity.messages.TableEntry;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * A table in Unity Catalog, from {@link UnityCatalog#table}. It is thread-safe, and can be kept: its storage credentials are
 * renewed before they expire.
 */
public final class UnityTable {
    private final TableApi api;
    private final String id;
    private final Optional<ManagedCommits> commits;
    private final TableAccess access;
    private final Lazy<DeltaLog> log;

    UnityTable(TableApi api, TableEntry entry, TableAccess.Settings settings) {
        this.api = api;
        this.id = entry.getTableUuid();
        this.commits = ManagedCommits.of(api, entry);
        this.access = new TableAccess(settings, api.endpoint(), entry.getLocation(), api::credentials);
        this.log = new Lazy<>(() -> access.open(commits, false));
    }

    /** The name, as {@code catalog.schema.table}. */
    public String getName() {
        return api.name().toString();
    }

    /** The catalog's id of the table. It need not be the id in the table's metadata. */
    public String getId() {
        return id;
    }

    /** The table's root directory. Asking for it does not touch the store. */
    public Path getLocation() {
        return access.location();
    }

    /** Whether the catalog ratifies the table's commits. Those of an external table go to the file system. */
    public boolean isManaged() {
        return commits.isPresent();
    }

    /** The table's log, to read and to commit. It asks for credentials to write only when it first writes. */
    public DeltaLog log() {
        return log.get();
    }

    /**
     * A new copy of the Hadoop settings, with credentials to read the table's files. This library renews them wherever it is
     * given that object, as in {@link dev.deltalog.runtime.ScanSplit#files}. Hadoop does not, so ask again for each job. Open
     * files with {@code FileSystem.newInstance}, because Hadoop's cache would hand you a client with other credentials.
     */
    public Configuration configurationToRead() {
        return access.configuration(false);
    }

    /** Like {@link #configurationToRead}, with credentials that also write data files. */
    public Configuration configurationToWrite() {
        return access.configuration(true);
    }

    /**
     * Copies the columns, properties and protocol of an external table's newest version to its entry in the catalog. Call it
     * after a commit that changes them. For a managed table it does nothing, as each commit updates the entry.
     */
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
                log().changes(earliest + 1)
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
