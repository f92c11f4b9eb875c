package dev.deltalog.runtime.internal.jobs.unity.messages;

import dev.deltalog.generator.WireName;
import dev.deltalog.generator.WireType;
import org.immutables.value.Value;

/** A file in {@code _staged_commits}. */
@Value.Immutable
@WireType
public interface StagedCommitEntrySchema {
    long getVersion();

    /** The in-commit timestamp. */
    long getTimestamp();

    @WireName("file-name")
    String getFileName();

    @WireName("file-size")
    long getFileSize();

    @WireName("file-modification-timestamp")
    long getFileModificationTimestamp();
}
