package dev.deltalog.cli.internal.json;

import dev.deltalog.generator.WireType;
import dev.deltalog.model.CommitInfo;
import dev.deltalog.model.JsonValue;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/** A line of {@code history}. */
@Value.Immutable
@WireType
public interface HistoryLineSchema {
    long getVersion();

    String getTimestamp();

    Optional<CommitInfo> getCommitInfo();

    Optional<Long> getNumAddedFiles();

    Optional<Long> getNumRemovedFiles();

    Optional<Long> getNumAddedRows();

    Optional<Long> getNumRemovedRows();

    Optional<Long> getNumUpdatedRows();

    Optional<List<JsonValue>> getActions();
}
