package dev.deltalog.runtime;

import dev.deltalog.runtime.expressions.Expression;
import dev.deltalog.runtime.expressions.PredicateSplit;
import dev.deltalog.runtime.internal.skipping.PredicateSplitter;
import dev.deltalog.runtime.internal.table.DeltaLogImpl;
import dev.deltalog.runtime.internal.table.TablePaths;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Delta's table utilities, under the names that Delta Spark gives them. */
public final class DeltaTableUtils {
    private DeltaTableUtils() {}

    /** Whether the path is a table's root, or lies within a table. See {@link #findDeltaTableRoot}. */
    public static boolean isDeltaTable(Configuration configuration, Path path) {
        return findDeltaTableRoot(configuration, path).isPresent();
    }

    /**
     * Finds the nearest directory at or above the path that has a {@code _delta_log}, even an empty one. If the search
     * reaches a directory named {@code _delta_log} or {@code _samples}, the result is its parent.
     *
     * @throws StorageException if the path itself cannot be examined and no ancestor is a root
     */
    public static Optional<Path> findDeltaTableRoot(Configuration configuration, Path path) {
        return TablePaths.rootAbove(configuration, path);
    }

    /** Like {@link #extractIfPathContainsTimeTravel(Configuration, String, ZoneId)}, with timestamps in UTC. */
    public static TimeTravelPath extractIfPathContainsTimeTravel(Configuration configuration, String path) {
        return extractIfPathContainsTimeTravel(configuration, path, ZoneOffset.UTC);
    }

    /**
     * Removes a final <code>&#64;v12</code> or <code>&#64;yyyyMMddHHmmssSSS</code> from a path, unless the path exists
     * with that suffix.
     *
     * @throws dev.deltalog.model.DeltaLogException if the date does not exist, or the version overflows
     */
    public static TimeTravelPath extractIfPathContainsTimeTravel(
            Configuration configuration, String path, ZoneId zone) {
        return TablePaths.splitTimeTravel(configuration, path, zone);
    }

    /**
     * Like {@link #resolveTimeTravelVersion(DeltaLog,DeltaTimeTravelSpec,boolean)}, but a timestamp after the latest
     * commit is an error.
     */
    public static ResolvedVersion resolveTimeTravelVersion(DeltaLog log, DeltaTimeTravelSpec spec) {
        return resolveTimeTravelVersion(log, spec, false);
    }

    /**
     * Finds the version that a time travel request refers to.
     *
     * @param canReturnLastCommit whether a timestamp after the latest commit means that commit
     * @throws VersionNotFoundException if the request lies outside the versions that can be rebuilt
     */
    public static ResolvedVersion resolveTimeTravelVersion(
            DeltaLog log, DeltaTimeTravelSpec spec, boolean canReturnLastCommit) {
        long version = DeltaLogImpl.resolve(log, spec, canReturnLastCommit);
        return new ResolvedVersion(version, spec.getVersion().isPresent() ? "version" : "timestamp");
    }

    /** A copy of the entry with the schema and partition columns that the table at its location has now. */
    public static CatalogTable combineWithCatalogMetadata(Configuration configuration, CatalogTable table) {
        Snapshot latest = DeltaLog.forTable(configuration, table.getLocation()).snapshot();
        return table.withSchema(latest.getSchema())
                .withPartitionColumnNames(latest.getMetadata().getPartitionColumns());
    }

    /** Whether every column that the condition names is a partition column, ignoring case. A constant passes. */
    public static boolean isPredicatePartitionColumnsOnly(Expression condition, Collection<String> partitionColumns) {
        return PredicateSplitter.isPartitionOnly(condition, partitionColumns);
    }

    /**
     * Splits a condition at each AND into the terms that use only partition columns and the terms that need rows. If an
     * OR implies a condition on partition columns, that is added to the first group. Opaque terms are always in the
     * second.
     */
    public static PredicateSplit splitMetadataAndDataPredicates(
            Expression condition, Collection<String> partitionColumns) {
        return PredicateSplitter.split(condition, partitionColumns);
    }
}
