package dev.deltalog.runtime.internal.protocol.hooks;

import dev.deltalog.model.Metadata;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives each commit a time after that of the one before, and records the first such commit. */
public final class InCommitTimestampHooks implements FeatureHooks {
    @Override
    public Metadata completeMetadata(Metadata proposed, @Nullable Metadata previous, @Nullable Metadata committed) {
        return inheritMetadata(proposed, committed);
    }

    /** Only the commit that enables in-commit timestamps knows their first version and time. Later ones carry them along. */
    @Override
    public Metadata inheritMetadata(Metadata proposed, @Nullable Metadata committed) {
        boolean staysOn = committed != null
                && TableProperty.ENABLE_IN_COMMIT_TIMESTAMPS.isTrue(committed)
                && TableProperty.ENABLE_IN_COMMIT_TIMESTAMPS.isTrue(proposed);
        Metadata metadata = proposed;
        for (TableProperty property : List.of(
                TableProperty.IN_COMMIT_TIMESTAMP_ENABLEMENT_VERSION,
                TableProperty.IN_COMMIT_TIMESTAMP_ENABLEMENT_TIMESTAMP)) {
            metadata = committed != null && staysOn ? property.copy(committed, metadata) : property.unset(metadata);
        }
        return metadata;
    }

    @Override
    public void stamp(Attempt attempt) {
        if (!attempt.after().isActive(Feature.IN_COMMIT_TIMESTAMP)) {
            return;
        }
        long now = attempt.info().getTimestamp().orElseThrow();
        long timestamp = attempt.before().isEmpty() ? now : Math.max(now, attempt.previousTime() + 1);
        if (attempt.before()
                .filter(table -> !table.isActive(Feature.IN_COMMIT_TIMESTAMP))
                .isPresent()) {
            attempt.put(TableProperty.IN_COMMIT_TIMESTAMP_ENABLEMENT_TIMESTAMP.set(
                    TableProperty.IN_COMMIT_TIMESTAMP_ENABLEMENT_VERSION.set(
                            attempt.after().metadata(), attempt.version()),
                    timestamp));
        }
        attempt.put(attempt.info().withTimestamp(timestamp).withInCommitTimestamp(timestamp));
    }
}
