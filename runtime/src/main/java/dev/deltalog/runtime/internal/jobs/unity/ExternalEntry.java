package dev.deltalog.runtime.internal.jobs.unity;

import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.Protocol;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.internal.jobs.unity.messages.RemoveProperties;
import dev.deltalog.runtime.internal.jobs.unity.messages.SetTableComment;
import dev.deltalog.runtime.internal.jobs.unity.messages.TableEntry;
import dev.deltalog.runtime.internal.jobs.unity.messages.TableUpdate;
import dev.deltalog.runtime.internal.jobs.unity.messages.UpdateMetadataSnapshotVersion;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The entry of a table whose commits go to the file system. The catalog knows only what it is told of them. */
public record ExternalEntry(TableApi api, String id) {
    /** What the log says at one version. */
    public record Definition(
            long version, Instant timestamp, Protocol protocol, Metadata metadata, List<DomainMetadata> domains) {}

    /**
     * Makes the entry show a definition. A property leaves the entry if the log once had it, so those that were set in the catalog
     * alone stay.
     *
     * @param history every metadata that the log still has. It is read only where the entry may have something to lose.
     */
    public void show(Definition table, LongFunction<Optional<Metadata>> metadataAt, Supplier<Stream<Metadata>> history)
            throws IOException {
        TableEntry entry = api.load(id).getMetadata();

        Metadata stored = table.metadata().withConfiguration(entry.getProperties());
        Set<String> foreign = new HashSet<>(Entries.properties(stored).keySet());
        foreign.removeAll(table.metadata().getConfiguration().keySet());
        Set<String> removed = new TreeSet<>();
        if (!foreign.isEmpty()) {
            try (Stream<Metadata> earlier = history.get()) {
                earlier.flatMap(metadata -> metadata.getConfiguration().keySet().stream())
                        .filter(foreign::contains)
                        .forEach(removed::add);
            }
        }
        Optional<Metadata> shown = entry.getLastCommitVersion()
                .flatMap(metadataAt::apply)
                .map(metadata -> metadata.withConfiguration(StringMap.of()));
        List<TableUpdate> updates = new ArrayList<>(Entries.metadataChange(shown, table.metadata()));
        if (shown.isEmpty() && table.metadata().getDescription().isEmpty() && hadComment(history)) {
            updates.add(SetTableComment.builder().comment("").build());
        }
        if (!removed.isEmpty()) {
            updates.add(RemoveProperties.builder().removals(removed).build());
        }
        updates.addAll(Entries.domainChanges(table.domains()));
        updates.add(Entries.protocolChange(table.protocol()));
        updates.add(UpdateMetadataSnapshotVersion.builder()
                .lastCommitVersion(table.version())
                .lastCommitTimestampMs(table.timestamp().toEpochMilli())
                .build());
        api.update("update the entry of", id, updates);
    }

    private static boolean hadComment(Supplier<Stream<Metadata>> history) {
        try (Stream<Metadata> earlier = history.get()) {
            return earlier.anyMatch(metadata -> metadata.getDescription().isPresent());
        }
    }
}
