package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.model.FileAction;
import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.paths.FileKey;
import dev.deltalog.runtime.internal.paths.FileKeySet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns one delta into its mentions of logical files, such that the first mention of a file is the one that counts. */
final class KeyedActionReader<T extends FileAction> {
    /**
     * An add or a remove.
     *
     * @param selected null if the replay has no use for it, though it still supersedes older mentions
     * @param position its index among all the actions of its file
     */
    record Mention<T extends FileAction>(
            FileKey key, @Nullable T selected, StoredFile file, int position) {
        /** Notes the file as decided. Gives the action only if this mention is the first, and the replay wants it. */
        @Nullable
        T decide(FileKeySet decided, FileSelection<T> selection) {
            if (!decided.add(key) || selected == null) {
                return null;
            }
            selection.checkSurvivor(selected);
            return selected;
        }
    }

    private final CommitFileReader reader;
    private final FileSelection<T> selection;
    private final String defaultFileSystem;
    private int position;

    private KeyedActionReader(CommitFileReader reader, FileSelection<T> selection, String defaultFileSystem) {
        this.reader = reader;
        this.selection = selection;
        this.defaultFileSystem = defaultFileSystem;
    }

    static <T extends FileAction> Batches<Mention<T>> of(
            CommitFileReader reader, FileSelection<T> selection, String defaultFileSystem) {
        KeyedActionReader<T> mentions = new KeyedActionReader<>(reader, selection, defaultFileSystem);
        return reader.delta().file().size() <= CommitRange.MAX_WHOLE_BYTES ? mentions.whole() : mentions.inTwoPasses();
    }

    // Of two lines about one file the later wins, so the file is read backwards.
    private Batches<Mention<T>> whole() {
        // Batch by batch, a large commit's actions are still in the processor's cache when they get their keys.
        List<Mention<T>> mentions = reader.retains()
                ? convert(reader.readAll())
                : Cursors.toList(Cursors.mapBatches(reader.stream(), this::convert));
        if (reader.delta().isCompaction()) {
            FileKeySet named = new FileKeySet();
            for (Mention<T> mention : mentions) {
                checkMayRepeat(!named.add(mention.key()), mention);
            }
        }
        Collections.reverse(mentions);
        return Cursors.of(mentions);
    }

    // Too large to hold and reverse: first find the lines that a later one overrules, then stream the others.
    private Batches<Mention<T>> inTwoPasses() {
        FileKeySet named = new FileKeySet();
        Map<FileKey, Integer> lastPositionOfRepeated = new HashMap<>();
        Cursors.forEach(Cursors.mapBatches(reader.stream(), this::convert), mention -> {
            if (!named.add(mention.key())) {
                checkMayRepeat(true, mention);
                lastPositionOfRepeated.put(mention.key(), mention.position());
            }
        });
        position = 0;
        return Cursors.mapBatches(reader.stream(), lines -> {
            List<Mention<T>> mentions = convert(lines);
            mentions.removeIf(mention -> mention.position() < lastPositionOfRepeated.getOrDefault(mention.key(), 0));
            return mentions;
        });
    }

    private List<Mention<T>> convert(List<SingleAction> lines) {
        List<Mention<T>> mentions = new ArrayList<>(lines.size());
        for (SingleAction line : lines) {
            FileAction action = line.getAdd().isPresent()
                    ? line.getAdd().get()
                    : line.getRemove().orElse(null);
            if (action != null) {
                FileKey key = FileKey.of(action, defaultFileSystem);
                mentions.add(new Mention<>(
                        key, selection.pick(action), reader.delta().file(), position));
            }
            position++;
        }
        return mentions;
    }

    // A compaction has lost the order of its commits, so nothing says which of two mentions is the newer.
    private void checkMayRepeat(boolean repeated, Mention<T> mention) {
        if (repeated && reader.delta().isCompaction()) {
            throw new CorruptLogException("the compaction " + mention.file() + " names a logical file twice, the second"
                    + " time in action " + (mention.position() + 1));
        }
    }
}
