package dev.deltalog.cli.internal.json;

import dev.deltalog.generator.WireType;
import java.util.Optional;
import org.immutables.value.Value;

/** What the upkeep after a commit adds to the line of any command. */
@Value.Immutable
@WireType
public interface UpkeepSchema {
    Optional<String> getCheckpointFailure();

    Optional<String> getManifestFailure();

    Optional<DeletedLog> getLogCleanup();
}
