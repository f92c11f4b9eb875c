package dev.deltalog.runtime.internal.jobs.verify;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.FileAction;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.log.CommitFile;
import dev.deltalog.runtime.internal.log.LogListing;
import dev.deltalog.runtime.internal.paths.Fingerprint;
import dev.deltalog.runtime.internal.paths.FingerprintTable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Compares the effect of a compaction with that of its commits, if all of those still exist. */
final class CompactionCheck {
    private final LogContents contents;
    private final PlainState effect;
    private final FingerprintTable named = new FingerprintTable();
    private final List<String> namedAgain = new ArrayList<>();

    /** The files from before the range that it removes. A compaction may omit a file that it both adds and removes. */
    private final Map<Fingerprint, String> removed = new HashMap<>();

    private CompactionCheck(LogContents contents) {
        this.contents = contents;
        this.effect = new PlainState(contents.table());
    }

    /** @throws CorruptLogException if the compaction itself is damaged */
    static List<String> differences(CommitFile compaction, LogListing listing, LogContents contents) {
        CompactionCheck compacted = new CompactionCheck(contents);
        compacted.read(compaction.file());
        List<String> found = new ArrayList<>();
        Differences.summarize("names more than once", "file", compacted.namedAgain.stream())
                .ifPresent(found::add);

        Collection<StoredFile> commits = listing.commits()
                .subMap(compaction.firstVersion(), true, compaction.lastVersion(), true)
                .values();
        CompactionCheck replayed = new CompactionCheck(contents);
        if (commits.size() - 1 == compaction.lastVersion() - compaction.firstVersion() && replayed.readAll(commits)) {
            found.addAll(Differences.ofCheckpoint(compacted.effect, replayed.effect));
            replayed.removed.keySet().removeIf(compacted.named::contains);
            Differences.summarize("does not remove", "file", replayed.removed.values().stream())
                    .ifPresent(found::add);
            if (replayed.effect.protocol().isPresent()
                    && compacted.effect.protocol().isEmpty()) {
                found.add("it lacks the protocol");
            }
            if (replayed.effect.metadata().isPresent()
                    && compacted.effect.metadata().isEmpty()) {
                found.add("it lacks the metadata");
            }
        }
        compacted.effect.close();
        replayed.effect.close();
        return found;
    }

    /** Returns false if a commit is damaged. That damage is reported separately. */
    private boolean readAll(Collection<StoredFile> commits) {
        try {
            commits.forEach(this::read);
            return true;
        } catch (CorruptLogException e) {
            return false;
        }
    }

    private void read(StoredFile file) {
        contents.forEachLine(file, line -> {
            effect.apply(line);
            line.getAdd().ifPresent(this::note);
            line.getRemove().ifPresent(this::note);
        });
    }

    private void note(FileAction action) {
        Fingerprint key = Fingerprint.of(contents.fileKeys().of(action));
        if (!named.add(key)) {
            namedAgain.add(action.getPath());
        } else if (!(action instanceof AddFile)) {
            removed.put(key, action.getPath());
        }
    }
}
