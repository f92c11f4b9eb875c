package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.model.Action;
import dev.deltalog.model.Metadata;
import dev.deltalog.model.SetTransaction;
import dev.deltalog.runtime.internal.protocol.TableProperty;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Predicate;

/** When tombstones and application transactions leave a table's state. */
final class Expiry {
    private static final Duration LONGEST = Duration.ofMillis(Long.MAX_VALUE / 2);

    private Expiry() {}

    static long tombstoneCutOff(Metadata metadata, Clock clock) {
        return cutOff(TableProperty.DELETED_FILE_RETENTION, metadata, clock).orElse(Long.MIN_VALUE);
    }

    /** Passes every action but an expired transaction. */
    static Predicate<Action> unexpired(Metadata metadata, Clock clock) {
        Optional<Long> cutOff = cutOff(TableProperty.SET_TRANSACTION_RETENTION, metadata, clock);
        return action -> cutOff.isEmpty()
                || !(action instanceof SetTransaction txn)
                || txn.getLastUpdated().orElse(Long.MIN_VALUE) > cutOff.get();
    }

    /** A malformed retention may have meant any length, so under it nothing expires. */
    private static Optional<Long> cutOff(TableProperty retention, Metadata metadata, Clock clock) {
        return retention.isValid(metadata)
                ? retention
                        .duration(metadata)
                        .map(length -> clock.millis() - (length.compareTo(LONGEST) > 0 ? LONGEST : length).toMillis())
                : Optional.empty();
    }
}
