package dev.deltalog.runtime.internal.jobs.follow;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.internal.paths.FileKey;
import dev.deltalog.runtime.internal.paths.FileKeySet;
import dev.deltalog.runtime.internal.table.DeltaLogImpl;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells which removes of consecutive commits name a live file. It lists the table once, when it is first asked. */
final class LiveFiles {
    private final DeltaLog log;
    private final Map<FileKey, Boolean> isLiveSinceListing = new HashMap<>();
    private @Nullable FileKeySet listed;

    LiveFiles(DeltaLog log) {
        this.log = log;
    }

    /** If the version before the commit has been cleaned up, only the writer's word is left, and every remove passes. */
    Predicate<RemoveFile> before(CommitContent commit) {
        if (listed == null) {
            Optional<Snapshot> previous = Baselines.before(log, commit.version());
            if (previous.isEmpty()) {
                return remove -> commit.version() > 0;
            }
            FileKeySet keys = new FileKeySet(DeltaLogImpl.tableOf(log).budget());
            try (Stream<AddFile> files = previous.get().scan().withoutStats().files()) {
                files.map(commit::keyOf).forEach(keys::add);
            }
            listed = keys;
        }
        FileKeySet keys = listed;
        return remove -> {
            FileKey key = commit.keyOf(remove);
            return isLiveSinceListing.getOrDefault(key, keys.contains(key));
        };
    }

    /** Every commit must pass through here before the next is asked about. */
    void movePast(CommitContent commit) {
        if (listed != null) {
            commit.files().forEach(action -> isLiveSinceListing.put(commit.keyOf(action), action instanceof AddFile));
        }
    }
}
