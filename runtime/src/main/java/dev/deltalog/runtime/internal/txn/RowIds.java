package dev.deltalog.runtime.internal.txn;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.internal.protocol.rules.Rule;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** Row tracking: each new file gets the next range of row ids, and the version that it ends up in. */
public final class RowIds {
    public static final String DOMAIN = "delta.rowTracking";
    static final String PRESERVED_TAG = "delta.rowTracking.preserved";
    private static final String MARK = "rowIdHighWaterMark";

    private RowIds() {}

    /** Enabling the feature promises ids on every file, so those that lack them are added again. */
    static void backfill(PendingTransaction transaction, CommitActions actions) {
        ReadSnapshot snapshot = transaction.snapshot();
        NamedFiles added = new NamedFiles(snapshot, actions.adds);
        NamedFiles removed = new NamedFiles(snapshot, actions.removes);
        try (Stream<AddFile> files = snapshot.files(null, true)) {
            files.filter(file -> file.getBaseRowId().isEmpty()
                            || file.getDefaultRowCommitVersion().isEmpty())
                    .filter(file -> !added.hasPath(file) && !removed.hasPath(file))
                    .forEach(file -> {
                        transaction.reads().known().put(file.getPath(), List.of(file));
                        actions.adds.add(file);
                    });
        }
    }

    /** A file that is not live keeps the ids that it brings only if it had them here before. Others may be taken. */
    static void dropForeignIds(ReadSnapshot snapshot, CommitActions actions, KnownFiles known) {
        Map<String, AddFile> doubtful = new HashMap<>();
        for (AddFile add : actions.adds) {
            if (!known.isLive(add)
                    && (add.getBaseRowId().isPresent()
                            || add.getDefaultRowCommitVersion().isPresent())) {
                doubtful.put(snapshot.pathKey(add.getPath()), add);
            }
        }
        if (doubtful.isEmpty()) {
            return;
        }
        try (Stream<RemoveFile> tombstones = snapshot.tombstones()) {
            tombstones.forEach(tombstone -> doubtful.computeIfPresent(
                    snapshot.pathKey(tombstone.getPath()),
                    (path, add) ->
                            add.getBaseRowId().isPresent() && add.getBaseRowId().equals(tombstone.getBaseRowId())
                                    ? null
                                    : add));
        }
        actions.adds.replaceAll(add -> doubtful.containsKey(snapshot.pathKey(add.getPath()))
                ? add.withBaseRowId(Optional.empty()).withDefaultRowCommitVersion(Optional.empty())
                : add);
    }

    /** Only a commit that both removes files and brings new ones can have copied rows. */
    static boolean mayCopyRows(CommitActions actions) {
        return !actions.removes.isEmpty()
                && actions.adds.stream().anyMatch(add -> add.getBaseRowId().isEmpty());
    }

    /**
     * Numbers the rows of one attempt, from just above the high-water mark in {@code current}.
     *
     * @param restored the mark of a version that is restored, which is higher if the feature was dropped since
     */
    public static void assign(
            CommitActions attempt, long version, Optional<DomainMetadata> current, Optional<DomainMetadata> restored) {
        long start = current.map(RowIds::highWaterMark).orElse(-1L);
        AtomicLong mark = new AtomicLong(
                Math.max(start, restored.map(RowIds::highWaterMark).orElse(-1L)));
        attempt.adds.replaceAll(add -> add.withBaseRowId(add.getBaseRowId()
                        .orElseGet(() -> mark.getAndAdd(rowCount(add, mark.get())) + 1))
                .withDefaultRowCommitVersion(add.getDefaultRowCommitVersion().orElse(version)));
        if (mark.get() != start) {
            attempt.domains.add(DomainMetadata.builder()
                    .domain(DOMAIN)
                    .configuration(JsonObject.empty()
                            .with(MARK, JsonValue.of(mark.get()))
                            .toString())
                    .build());
        }
    }

    private static long rowCount(AddFile add, long mark) {
        long rows = add.numPhysicalRecords().orElseThrow();
        if (mark >= Long.MAX_VALUE - rows) {
            throw new InvalidCommitException(
                    "Cannot commit: " + Rule.about(add, "there are no row ids left for numRecords " + rows));
        }
        return rows;
    }

    private static long highWaterMark(DomainMetadata domain) {
        String message = "Domain " + DOMAIN + " has no " + MARK + ": " + domain.getConfiguration();
        JsonObject configuration;
        try {
            configuration = JsonObject.parse(domain.getConfiguration());
        } catch (DeltaLogException e) {
            throw new CorruptLogException(message, e);
        }
        return configuration.get(MARK).flatMap(JsonValue::asLong).orElseThrow(() -> new CorruptLogException(message));
    }
}
