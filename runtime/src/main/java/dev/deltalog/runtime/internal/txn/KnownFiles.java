package dev.deltalog.runtime.internal.txn;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.model.internal.StatsField;
import dev.deltalog.runtime.internal.paths.FileKeys;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The live files at those paths of a snapshot that somebody has looked at. Of their statistics, only the record count is kept. */
public final class KnownFiles {
    private final Map<String, List<AddFile>> byPath = new HashMap<>();
    private final FileKeys fileKeys;
    private boolean stale;

    KnownFiles(FileKeys fileKeys) {
        this.fileKeys = fileKeys;
    }

    /** The live files at a path, or null if nobody has looked. There is one at most, unless a writer erred. */
    public @Nullable List<AddFile> at(String loggedPath) {
        return byPath.isEmpty() ? null : byPath.get(fileKeys.canonical(loggedPath));
    }

    boolean isLive(AddFile add) {
        List<AddFile> live = at(add.getPath());
        return live != null && !live.isEmpty();
    }

    void put(String loggedPath, List<AddFile> files) {
        byPath.put(
                fileKeys.canonical(loggedPath),
                files.stream().map(KnownFiles::withCountAlone).toList());
    }

    static AddFile withCountAlone(AddFile file) {
        return file.withStats(
                file.numPhysicalRecords().map(rows -> "{\"" + StatsField.NUM_RECORDS.wireName() + "\":" + rows + "}"));
    }

    /**
     * The live files at the path of a completed action, or null if nobody has looked. A completed remove that was not looked up
     * was made from a live file, so a million of them need not be remembered.
     */
    public @Nullable List<AddFile> behind(FileAction action) {
        List<AddFile> live = at(action.getPath());
        return live == null && action instanceof RemoveFile remove && isDescriptive(remove)
                ? List.of(describedBy(remove))
                : live;
    }

    /** Whether a remove says enough of its file to stand for it. */
    static boolean isDescriptive(RemoveFile remove) {
        return remove.getSize().isPresent()
                && remove.getPartitionValues() != null
                && !remove.getPath().isEmpty();
    }

    static AddFile describedBy(RemoveFile remove) {
        return AddFile.builder()
                .path(remove.getPath())
                .partitionValues(Objects.requireNonNull(remove.getPartitionValues()))
                .size(remove.getSize().orElseThrow())
                .modificationTime(0)
                .dataChange(false)
                .deletionVector(remove.getDeletionVector())
                .baseRowId(remove.getBaseRowId())
                .defaultRowCommitVersion(remove.getDefaultRowCommitVersion())
                .build();
    }

    public boolean isEmpty() {
        return byPath.isEmpty();
    }

    /** A concurrent commit has touched a path of the commit, so the snapshot no longer says what the commit replaces. */
    public void markStale() {
        stale = true;
    }

    public boolean isStale() {
        return stale;
    }
}
