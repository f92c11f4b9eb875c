package dev.deltalog.runtime.internal.protocol.hooks;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.DeltaLogException;
import dev.deltalog.model.DomainMetadata;
import dev.deltalog.model.JsonObject;
import dev.deltalog.model.JsonValue;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.StringMap;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.protocol.rules.RowTrackingRules;
import dev.deltalog.runtime.internal.protocol.rules.Rule;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Row tracking: each new file gets the next range of row ids, and the version that it ends up in. */
public final class RowTrackingHooks implements FeatureHooks {
    public static final String DOMAIN = "delta.rowTracking";
    public static final String PRESERVED_TAG = "delta.rowTracking.preserved";
    private static final String MARK = "rowIdHighWaterMark";

    @Override
    public Metadata completeMetadata(Metadata proposed, @Nullable Metadata previous, @Nullable Metadata committed) {
        return inheritMetadata(proposed, previous);
    }

    @Override
    public Metadata inheritMetadata(Metadata proposed, @Nullable Metadata previous) {
        Metadata metadata =
                withColumnName(TableProperty.MATERIALIZED_ROW_ID_COLUMN, "_row-id-col-", proposed, previous);
        return withColumnName(
                TableProperty.MATERIALIZED_ROW_COMMIT_VERSION_COLUMN, "_row-commit-version-col-", metadata, previous);
    }

    private static Metadata withColumnName(
            TableProperty property, String prefix, Metadata proposed, @Nullable Metadata previous) {
        Optional<String> inDataFiles = Optional.ofNullable(previous).flatMap(property::text);
        if (inDataFiles.isPresent()) {
            return property.set(proposed, inDataFiles.get());
        }
        boolean needsName = TableProperty.ENABLE_ROW_TRACKING.isTrue(proposed) && !property.isSet(proposed);
        return needsName ? property.set(proposed, prefix + UUID.randomUUID()) : proposed;
    }

    @Override
    public void completeFiles(DraftCommit commit) {
        if (!commit.inheritsFiles() && RowTrackingRules.assignsIds(commit.after())) {
            dropForeignIds(commit);
        }
        // Enabling the feature promises ids on every file.
        if (commit.change().filter(diff -> diff.activates(Feature.ROW_TRACKING)).isPresent()) {
            commit.addAgain(file -> file.getBaseRowId().isEmpty()
                    || file.getDefaultRowCommitVersion().isEmpty());
        }
    }

    /** A file that is not live keeps the ids that it brings only if it had them here before. Others may be taken. */
    private static void dropForeignIds(DraftCommit commit) {
        Map<String, AddFile> doubtful = new HashMap<>();
        for (AddFile add : commit.adds()) {
            if (!commit.isLive(add)
                    && (add.getBaseRowId().isPresent()
                            || add.getDefaultRowCommitVersion().isPresent())) {
                doubtful.put(commit.pathKey(add), add);
            }
        }
        if (doubtful.isEmpty()) {
            return;
        }
        try (Stream<RemoveFile> tombstones = commit.tombstones()) {
            tombstones.forEach(tombstone -> doubtful.computeIfPresent(
                    commit.pathKey(tombstone),
                    (path, add) ->
                            add.getBaseRowId().isPresent() && add.getBaseRowId().equals(tombstone.getBaseRowId())
                                    ? null
                                    : add));
        }
        commit.adds()
                .replaceAll(add -> doubtful.containsKey(commit.pathKey(add))
                        ? add.withBaseRowId(Optional.empty()).withDefaultRowCommitVersion(Optional.empty())
                        : add);
    }

    @Override
    public CommitInfo describe(DraftCommit commit, CommitInfo info) {
        StringMap tags = info.getTags() == null ? StringMap.of() : info.getTags();
        if (!commit.after().isActive(Feature.ROW_TRACKING) || tags.containsKey(PRESERVED_TAG)) {
            return info;
        }
        // Only a commit that both removes files and brings new ones can have copied rows.
        boolean mayCopyRows = !commit.removes().isEmpty()
                && commit.adds().stream().anyMatch(add -> add.getBaseRowId().isEmpty());
        return info.withTags(tags.with(PRESERVED_TAG, Boolean.toString(!mayCopyRows)));
    }

    /** Numbers the rows from just above the high-water mark. That of a restored version is higher if the feature was dropped since. */
    @Override
    public void stamp(Attempt attempt) {
        if (!RowTrackingRules.assignsIds(attempt.after())) {
            return;
        }
        long start = attempt.domain(DOMAIN).map(RowTrackingHooks::highWaterMark).orElse(-1L);
        AtomicLong mark = new AtomicLong(Math.max(
                start,
                attempt.restoredDomain(DOMAIN)
                        .map(RowTrackingHooks::highWaterMark)
                        .orElse(-1L)));
        attempt.adds()
                .replaceAll(add -> add.withBaseRowId(add.getBaseRowId()
                                .orElseGet(() -> mark.getAndAdd(rowCount(add, mark.get())) + 1))
                        .withDefaultRowCommitVersion(
                                add.getDefaultRowCommitVersion().orElse(attempt.version())));
        if (mark.get() != start) {
            attempt.put(DomainMetadata.builder()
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
