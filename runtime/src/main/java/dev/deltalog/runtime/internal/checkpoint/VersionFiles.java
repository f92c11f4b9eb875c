package dev.deltalog.runtime.internal.checkpoint;

import dev.deltalog.model.FileAction;
import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.internal.checksum.SumsByVersion;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The live files of a version and its unexpired tombstones, with {@code dataChange=false}. Those of the last checkpoint are kept
 * apart, because the next one need not sort or even write them again.
 *
 * @param newer the actions since the base. They are read once, and before the base.
 * @param sums what each commit changed, filled as the files are read, if a checksum is to be checked
 */
public record VersionFiles(
        Supplier<Batches<FileAction>> newer,
        @Nullable Base base,
        @Nullable SumsByVersion sums) {
    public static final VersionFiles NONE = new VersionFiles(() -> Cursors.of(List.of()), null, null);

    /**
     * The checkpoint that the version was built from.
     *
     * @param stillHolds whether an action of the checkpoint is neither superseded nor expired. Several threads ask at once.
     * @param abandon makes the version do without the checkpoint, or fails if it cannot
     */
    public record Base(
            OpenCheckpoint checkpoint, Predicate<FileAction> stillHolds, Consumer<CorruptLogException> abandon) {}

    /** The files after one more commit, given its actions and which older ones it leaves alone. */
    public VersionFiles after(Supplier<Batches<FileAction>> commit, Predicate<FileAction> untouched) {
        return new VersionFiles(
                () -> Cursors.concat(List.of(
                        commit::get,
                        () -> Cursors.mapBatches(
                                newer.get(),
                                batch -> batch.stream().filter(untouched).toList()))),
                base == null ? null : new Base(base.checkpoint, base.stillHolds.and(untouched), base.abandon),
                null);
    }
}
