package dev.deltalog.runtime.internal.upkeep;

import dev.deltalog.runtime.MaintenanceKind;
import dev.deltalog.runtime.internal.protocol.Feature;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import dev.deltalog.runtime.internal.snapshot.TableState;
import java.util.Optional;
import java.util.function.ToLongFunction;

/**
 * What one version of a table lets a log clean-up delete.
 *
 * @param cutOff a commit of this time or earlier has expired
 * @param protectedBelow under checkpoint protection, the versions below this one go in one run or not at all
 * @param skipReason why nothing may go
 */
record CleanupPolicy(long cutOff, long protectedBelow, Optional<String> skipReason) {
    static CleanupPolicy of(TableState state, ToLongFunction<TableState> cutOffOf) {
        WriteAccess.checkWritable(state);
        if (!TableProperty.ENABLE_EXPIRED_LOG_CLEANUP.isTrue(state.metadata())) {
            return skipped(TableProperty.ENABLE_EXPIRED_LOG_CLEANUP + " is false");
        }
        if (!WriteAccess.allows(state, MaintenanceKind.LOG_CLEANUP)) {
            return skipped("the table's catalog does not allow it");
        }
        long protectedBelow = Feature.CHECKPOINT_PROTECTION.isSupported(state.protocol())
                ? TableProperty.CHECKPOINT_PROTECTION_VERSION
                        .number(state.metadata())
                        .orElseThrow()
                : 0;
        return new CleanupPolicy(cutOffOf.applyAsLong(state), protectedBelow, Optional.empty());
    }

    private static CleanupPolicy skipped(String reason) {
        return new CleanupPolicy(-1, 0, Optional.of(reason));
    }

    boolean keepsMoreThan(CleanupPolicy earlier) {
        return cutOff < earlier.cutOff || protectedBelow > earlier.protectedBelow;
    }
}
