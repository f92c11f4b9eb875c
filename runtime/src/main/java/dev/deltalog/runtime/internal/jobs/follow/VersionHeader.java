package dev.deltalog.runtime.internal.jobs.follow;

import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.internal.protocol.Normalized;
import dev.deltalog.runtime.internal.protocol.TableDefinition;
import java.time.Instant;
import java.util.Optional;

/** A version, with its time and what is in force at it. */
record VersionHeader(long version, Optional<Instant> timestamp, TableDefinition definition) {
    static VersionHeader of(Snapshot snapshot) {
        return new VersionHeader(snapshot.getVersion(), snapshot.timestamp(), Baselines.definitionOf(snapshot));
    }

    boolean hasSameDefinition(VersionHeader other) {
        return Normalized.isSameState(definition.protocol(), other.definition.protocol())
                && definition.metadata().equals(other.definition.metadata());
    }
}
