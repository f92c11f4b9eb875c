package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.model.Metadata;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.internal.protocol.FieldKeys;
import dev.deltalog.runtime.internal.protocol.SchemaDiff;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.protocol.rules.ColumnMappingRules;
import dev.deltalog.runtime.internal.protocol.rules.IdentityColumnRules;
import dev.deltalog.runtime.internal.snapshot.TableState;

/** The metadata of a restored version, but for what must never go back. */
final class RestoredMetadata {
    private RestoredMetadata() {}

    static Metadata of(TableState target, TableState current) {
        TableDefinition then = new TableDefinition(target.protocol(), target.metadata());
        TableDefinition now = new TableDefinition(current.protocol(), current.metadata());
        checkMappingMode(then, now, target);
        Metadata metadata = LogProperties.copy(now.metadata(), withFurthestIdentities(then, now))
                .withId(now.metadata().getId());
        // Readers could not order the commits by time if this came and went with each restore.
        metadata = TableProperty.ENABLE_IN_COMMIT_TIMESTAMPS.copy(now.metadata(), metadata);
        return then.isMapped()
                ? TableProperty.COLUMN_MAPPING_MAX_ID.set(
                        metadata, Math.max(ColumnMappingRules.highestId(then), ColumnMappingRules.highestId(now)))
                : metadata;
    }

    /** Other engines expect no change of the mode but these. */
    private static void checkMappingMode(TableDefinition then, TableDefinition now, TableState target) {
        String from = ColumnMappingRules.mode(now);
        String to = ColumnMappingRules.mode(then);
        if (then.isMapped() && !from.equals(to) && (now.isMapped() || !to.equals("name"))) {
            throw new InvalidCommitException("Cannot restore version " + target.version() + " of "
                    + target.table().root() + ": " + TableProperty.COLUMN_MAPPING_MODE + " would change from " + from
                    + " to " + to + ". It can change only to none, or from none to name");
        }
    }

    /** Values that were handed out after the restored version must not be generated again. */
    private static Metadata withFurthestIdentities(TableDefinition then, TableDefinition now) {
        return then.withFields(column -> now.atPhysicalPath(column.physicalPath())
                .filter(later -> column.has(FieldKeys.IDENTITY_STEP)
                        && IdentityColumnRules.movesBack(new SchemaDiff.Kept(later, column)))
                .flatMap(later -> later.get(FieldKeys.IDENTITY_HIGH_WATER_MARK))
                .map(mark -> column.field().withMetadata(FieldKeys.IDENTITY_HIGH_WATER_MARK, mark))
                .orElse(column.field()));
    }
}
