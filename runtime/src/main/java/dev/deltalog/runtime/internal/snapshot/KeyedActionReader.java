package dev.deltalog.runtime.internal.snapshot;

import dev.deltalog.model.FileAction;
import dev.deltalog.model.SingleAction;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.paths.FileKey;
import dev.deltalog.runtime.internal.paths.FileKeySet;
import dev.deltalog.runtime.internal.paths.FileKeys;
import dev.deltalog.runtime.internal.report.Count;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads the adds and removes of one commit file, each with the key of its logical file. If a logical file occurs twice,
 * the action that counts is returned first.
 */
final class KeyedActionReader<T extends FileAction> {
    /**
     * An add or a remove, with the key of its logical file.
     *
     * @param selected the action, or null if the replay does not want it. It hides older actions in either case.
     * @param version the last that its commit file covers
     * @param position its index among all the actions of its commit file
     */
    record KeyedAction<T extends FileAction>(
            FileKey key, @Nullable T selected, StoredFile file, long version, int position) {
        /** Adds the key to {@code decided}. Returns the action if the key is new and the replay wants the action. */
        @Nullable
        T decide(FileKeySet decided, FileSelection<T> selection) {
            if (isDropped(!decided.add(key), selection) || selected == null) {
                return null;
            }
            selection.checkSelected(selected);
            return selected;
        }

        private boolean isDropped(boolean superseded, FileSelection<T> selection) {
            if (superseded && selected != null) {
                selection.reporter().meter().add(Count.SUPERSEDED, 1);
            }
            return superseded;
        }
    }

    private final CommitFileReader reader;
    private final FileSelection<T> selection;
    private final FileKeys fileKeys;
    private int position;

    private KeyedActionReader(CommitFileReader reader, FileSelection<T> selection, FileKeys fileKeys) {
        this.reader = reader;
        this.selection = selection;
        this.fileKeys = fileKeys;
    }

    /** For a caller that needs each action's position. */
    static <T extends FileAction> Batches<KeyedAction<T>> of(
            CommitFileReader reader, FileSelection<T> selection, FileKeys fileKeys) {
        KeyedActionReader<T> keyedActions = new KeyedActionReader<>(reader, selection, fileKeys);
        return reader.fitsInMemory() ? keyedActions.whole() : keyedActions.inTwoPasses();
    }

    /** The positions mean nothing, and an action may come again. In return, a large commit is decoded only once. */
    static <T extends FileAction> Batches<KeyedAction<T>> withoutPositions(
            CommitFileReader reader, FileSelection<T> selection, FileKeys fileKeys) {
        // A compaction's damage must be found before any of its actions is used.
        if (reader.fitsInMemory() || reader.commitFile().isCompaction()) {
            return of(reader, selection, fileKeys);
        }
        return reader.readBackwards(
                new KeyedActionReader<>(reader, selection, fileKeys)::convert, () -> of(reader, selection, fileKeys));
    }

    // If two lines are about the same logical file, the later one counts, so the actions are returned in reverse.
    private Batches<KeyedAction<T>> whole() {
        // Keys are computed batch by batch, while a large commit's actions are still in the processor's cache.
        List<KeyedAction<T>> keyedActions = reader.retains()
                ? convert(reader.readAll())
                : Cursors.toList(Cursors.mapBatches(reader.stream(), this::convert));
        if (reader.commitFile().isCompaction()) {
            FileKeySet named = new FileKeySet(reader.budget());
            for (KeyedAction<T> keyed : keyedActions) {
                checkMayRepeat(!named.add(keyed.key()), keyed);
            }
        }
        Collections.reverse(keyedActions);
        return Cursors.of(keyedActions);
    }

    // This file is too large to reverse in memory. The first pass finds the lines that a later line overrides, and the
    // second pass streams the others.
    private Batches<KeyedAction<T>> inTwoPasses() {
        FileKeySet named = new FileKeySet(reader.budget());
        Map<FileKey, Integer> lastPositionOfRepeated = new HashMap<>();
        Cursors.forEach(Cursors.mapBatches(reader.stream(), lines -> convert(lines, action -> null)), keyed -> {
            if (!named.add(keyed.key())) {
                checkMayRepeat(true, keyed);
                lastPositionOfRepeated.put(keyed.key(), keyed.position());
            }
        });
        position = 0;
        return Cursors.mapBatches(reader.stream(), lines -> {
            List<KeyedAction<T>> keyedActions = convert(lines);
            keyedActions.removeIf(keyed ->
                    keyed.isDropped(keyed.position() < lastPositionOfRepeated.getOrDefault(keyed.key(), 0), selection));
            return keyedActions;
        });
    }

    private List<KeyedAction<T>> convert(List<SingleAction> lines) {
        return convert(lines, selection::pick);
    }

    private List<KeyedAction<T>> convert(List<SingleAction> lines, Function<FileAction, @Nullable T> pick) {
        List<KeyedAction<T>> keyedActions = new ArrayList<>(lines.size());
        for (SingleAction line : lines) {
            FileAction action = line.getAdd().isPresent()
                    ? line.getAdd().get()
                    : line.getRemove().orElse(null);
            if (action != null) {
                FileKey key = fileKeys.of(action);
                keyedActions.add(new KeyedAction<>(
                        key,
                        pick.apply(action),
                        reader.commitFile().file(),
                        reader.commitFile().lastVersion(),
                        position));
            }
            position++;
        }
        return keyedActions;
    }

    // A compaction does not keep the order of its commits, so nothing says which of two actions is newer.
    private void checkMayRepeat(boolean repeated, KeyedAction<T> keyed) {
        if (repeated && reader.commitFile().isCompaction()) {
            throw new CorruptLogException("the compaction " + keyed.file() + " names a logical file twice, the second"
                    + " time in action " + (keyed.position() + 1));
        }
    }
}
