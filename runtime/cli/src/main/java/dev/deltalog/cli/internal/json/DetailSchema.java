package dev.deltalog.cli.internal.json;

import dev.deltalog.generator.WireType;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/** What {@code --detail} adds to the line of {@code describe}. */
@Value.Immutable
@WireType
public interface DetailSchema {
    Optional<Long> getNumLogicalRecords();

    long getNumFilesWithoutRecordCount();

    long getNumDeletedRecords();

    long getNumDeletionVectors();

    long getNumPartitions();

    List<FileTotal> getLargestPartitions();

    List<FileTotal> getFileSizeHistogram();
}
