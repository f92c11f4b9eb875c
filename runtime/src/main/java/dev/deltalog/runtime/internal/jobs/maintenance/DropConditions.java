package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.Metadata;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.MaintenanceKind;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.FeatureDrop;
import dev.deltalog.runtime.internal.protocol.FeatureDrop.Trace;
import dev.deltalog.runtime.internal.protocol.Protocols;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.report.JobRun;
import dev.deltalog.runtime.internal.snapshot.TableIdentity;
import dev.deltalog.runtime.internal.snapshot.TableState;
import dev.deltalog.runtime.internal.table.SnapshotImpl;
import dev.deltalog.runtime.internal.text.Texts;
import dev.deltalog.runtime.internal.upkeep.CleanupPlan;
import dev.deltalog.runtime.internal.upkeep.CleanupPlanner;
import dev.deltalog.runtime.internal.upkeep.WriteAccess;
import dev.deltalog.runtime.maintenance.FileSummary;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What must hold for a feature to be dropped. Each commit of the drop checks the version that it builds on. */
final class DropConditions {
    final Feature feature;
    final FeatureDrop drop;
    private final DeltaLog log;
    private final String name;
    private final TableIdentity identity;
    private final TraceSearch search;

    DropConditions(DeltaLog log, Snapshot snapshot, String name) {
        this.log = log;
        this.name = name;
        this.identity = SnapshotImpl.stateOf(snapshot).identity();
        WriteAccess.checkWritable(SnapshotImpl.stateOf(snapshot));
        Set<String> present = Protocols.featureNames(snapshot.getProtocol());
        this.feature = Feature.named(name)
                .orElseThrow(() -> refusal("there is no such feature. "
                        + Texts.nearest(name, present)
                                .map(meant -> "Did you mean " + meant + "?")
                                .orElse("The table has " + present)));
        this.drop = feature.drop().orElseThrow(() -> refusal("Delta defines no way to drop it"));
        this.search = new TraceSearch(log, drop.trace());
    }

    boolean leaves(Trace trace) {
        return drop.trace().equals(Optional.of(trace));
    }

    /** Fails unless the log alone can remove all that is left of the feature. */
    void check(Snapshot snapshot, JobRun run) {
        WriteAccess.require(SnapshotImpl.stateOf(snapshot), MaintenanceKind.DROP_FEATURE);
        identity.check(SnapshotImpl.stateOf(snapshot), this::refusal);
        if (!feature.isSupported(snapshot.getProtocol())) {
            throw refusal("the protocol does not have it. It has " + Protocols.featureNames(snapshot.getProtocol()));
        }
        List<Feature> dependents = Stream.of(Feature.values())
                .filter(other -> other.needs(feature) && other.isSupported(snapshot.getProtocol()))
                .toList();
        if (!dependents.isEmpty()) {
            throw refusal("the table's features " + dependents + " need it");
        }
        List<String> uses = feature.usesIn(drop.dropped(snapshot.getMetadata()));
        if (!uses.isEmpty()) {
            throw refusal("it is used by " + String.join(" and ", uses) + ", which must be removed first");
        }
        drop.trace().flatMap(DropConditions::rewriteFor).ifPresent(rewrite -> {
            FileSummary files = search.find(snapshot, run);
            if (files.getCount() > 0) {
                boolean isPurged = !leaves(Trace.PHYSICAL_NAMES) && HealthCheck.canOptimize(snapshot);
                long others = files.getCount() - files.getExamples().size();
                throw refusal(files.getCount() + (files.getCount() == 1 ? " file" : " files") + " of "
                        + files.getSizeInBytes() + " bytes must be rewritten first, " + rewrite + ": "
                        + String.join(", ", files.getExamples()) + (others == 0 ? "" : " and " + others + " more")
                        + (isPurged ? ". Run deltalog optimize --purge" : "") + " [drop-needs-rewrite]");
            }
        });
    }

    /** Fails unless nothing is left of the feature but the protocol's entry. */
    void checkCleared(Snapshot snapshot, JobRun run) {
        check(snapshot, run);
        Metadata metadata = snapshot.getMetadata();
        if (!drop.turnedOff(metadata).equals(metadata)
                || withRowIds(snapshot, run).getCount() > 0
                || (leaves(Trace.DOMAINS) && !snapshot.getDomainMetadata().isEmpty())
                || hasProtectedHistory(SnapshotImpl.stateOf(snapshot))) {
            throw refusal("another writer has used it again meanwhile. Stop that writer, and make a new plan");
        }
    }

    /** The files whose adds the drop must write again. */
    FileSummary withRowIds(Snapshot snapshot, JobRun run) {
        return leaves(Trace.ROW_IDS) ? search.find(snapshot, run) : new FileTally().summary();
    }

    /** The clean-up that must come first, if any. It fails if the history is too young for that. */
    Optional<CleanupPlan> truncation(Snapshot snapshot) {
        TableState state = SnapshotImpl.stateOf(snapshot);
        if (!hasProtectedHistory(state)) {
            return Optional.empty();
        }
        CleanupPlan plan = CleanupPlanner.planTruncation(state);
        if (plan.kept().isEmpty()) {
            TableProperty retention = TableProperty.DROP_FEATURE_RETENTION;
            throw refusal("the history before version " + boundary(state) + " must be deleted first, and cannot be yet"
                    + plan.skipReason().map(reason -> ": " + reason).orElse("")
                    + ". It takes a checkpoint of that version or a later one, whose commit is older than " + retention
                    + " (" + retention.duration(state.metadata()).orElseThrow().toHours() + " hours)");
        }
        return Optional.of(plan);
    }

    InvalidCommitException refusal(String reason) {
        return new InvalidCommitException(
                "Cannot drop the feature " + name + " of " + log.getTableRoot() + ": " + reason);
    }

    private boolean hasProtectedHistory(TableState state) {
        if (!leaves(Trace.PROTECTED_HISTORY)) {
            return false;
        }
        long boundary = boundary(state);
        LogListing listing = LogListing.from(state.table(), 0);
        return !listing.commits().headMap(boundary).isEmpty()
                || listing.checkpoints().stream().anyMatch(checkpoint -> checkpoint.version() < boundary);
    }

    private static long boundary(TableState state) {
        return TableProperty.CHECKPOINT_PROTECTION_VERSION
                .number(state.metadata())
                .orElseThrow();
    }

    /** How an engine gets rid of a trace that lies in data files. */
    private static Optional<String> rewriteFor(Trace trace) {
        return switch (trace) {
            case VECTORS -> Optional.of("without the rows that their deletion vectors delete");
            case OLD_TYPES -> Optional.of("with the widened columns in their present types");
            case PHYSICAL_NAMES ->
                Optional.of("with just the table's columns under their logical names, in a commit that unsets "
                        + TableProperty.COLUMN_MAPPING_MODE);
            case ROW_IDS, DOMAINS, PROTECTED_HISTORY -> Optional.empty();
        };
    }
}
