package dev.deltalog.runtime.internal.protocol;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.deltalog.model.Action;
import dev.deltalog.model.ActionJson;
import dev.deltalog.model.AddFile;
import dev.deltalog.model.FileAction;
import dev.deltalog.model.RemoveFile;
import dev.deltalog.runtime.InvalidCommitException;
import dev.deltalog.runtime.internal.io.SpillFile;
import dev.deltalog.runtime.internal.io.concurrent.Batches;
import dev.deltalog.runtime.internal.io.concurrent.Cursors;
import dev.deltalog.runtime.internal.io.concurrent.HeapShare;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The adds, the removes or the change files of a commit, in order. What exceeds a share of the heap lies in a temporary file,
 * and each pass decodes it again. So ask the list before walking it, and walk it seldom.
 */
public final class FileActionList<T extends FileAction> implements Iterable<T> {

    /** About what an action's objects take, apart from the text of its path and its statistics. */
    private static final int BYTES_PER_ACTION = 300;

    /** Some actions that never change, so that lists can share them. A spilled chunk holds no bytes of the heap. */
    private record Chunk<T>(Supplier<List<T>> actions, long heldBytes) {}

    private final Class<T> kind;
    private final SpillFile spill;
    private final long chunkBytes;
    private final List<Chunk<T>> chunks = new ArrayList<>();
    private final List<T> tail = new ArrayList<>();
    private final PackedActions packed = new PackedActions();
    private long tailBytes;
    private long heldBytes;
    private long size;
    private long dataChanges;

    public FileActionList(Class<T> kind, SpillFile spill) {

        this.kind = kind;
        this.spill = spill;
        this.chunkBytes = spill.budget().bytes(HeapShare.ACTION_CHUNK);
    }

    public static long heapBytes(FileAction action) {
        Optional<String> stats = action instanceof AddFile add
                ? add.getStats()
                : action instanceof RemoveFile remove ? remove.getStats() : Optional.empty();
        return BYTES_PER_ACTION
                + (long) action.getPath().length()
                + stats.orElse("").length();
    }

    public long size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    /** Whether any action has {@code dataChange=true}. */
    public boolean changesData() {
        return dataChanges > 0;
    }

    /** The actions with {@code dataChange=false}. */
    public Stream<T> withoutDataChange() {
        return dataChanges == size ? Stream.empty() : stream().filter(action -> !action.isDataChange());
    }

    public void add(T action) {
        count(action);
        tail.add(action);
        tailBytes += heapBytes(action);
        if (tailBytes >= chunkBytes) {
            sealTail();
        }
    }

    /** Shares the other list's chunks, and reads none. */
    public void addAll(FileActionList<T> other) {
        sealTail();
        other.chunks.forEach(this::append);
        tail.addAll(other.tail);
        tailBytes = other.tailBytes;
        size += other.size;
        dataChanges += other.dataChanges;
    }

    /** A chunk in which nothing changes is not written again. */
    public void replaceAll(UnaryOperator<T> change) {
        List<Chunk<T>> oldChunks = List.copyOf(chunks);
        List<T> oldTail = List.copyOf(tail);
        chunks.clear();
        tail.clear();
        tailBytes = heldBytes = size = dataChanges = 0;
        for (Chunk<T> chunk : oldChunks) {
            List<T> before = chunk.actions().get();
            List<T> after = before.stream().map(change).toList();
            if (after.equals(before)) {
                sealTail();
                append(chunk);
                before.forEach(this::count);
            } else {
                after.forEach(this::add);
            }
        }
        oldTail.forEach(action -> add(change.apply(action)));
    }

    public Batches<T> batches() {
        List<Supplier<List<T>>> parts = new ArrayList<>();
        chunks.forEach(chunk -> parts.add(chunk.actions()));
        parts.add(() -> tail);
        return Cursors.concat(parts, part -> Cursors.of(part.get()));
    }

    /** It holds nothing that needs closing. */
    public Stream<T> stream() {
        return Cursors.stream(batches());
    }

    @Override
    public Iterator<T> iterator() {
        return stream().iterator();
    }

    /** Writes actions as the lines of a commit file. */
    @SuppressWarnings("StreamToIterable") // It is walked once, and a list would hold every action.
    public static void writeLines(Stream<? extends Action> actions, OutputStream out) throws IOException {
        try {
            ActionJson.writeLines(actions.map(Action::wrap)::iterator, out);
        } catch (JsonProcessingException e) {
            // An IOException by type, but it leaves no doubt about the outcome.
            throw new InvalidCommitException("An action cannot be written as JSON: " + e.getOriginalMessage(), e);
        }
    }

    private void count(T action) {
        size++;
        dataChanges += action.isDataChange() ? 1 : 0;
    }

    private void append(Chunk<T> chunk) {
        chunks.add(chunk);
        heldBytes += chunk.heldBytes();
    }

    private void sealTail() {
        if (!tail.isEmpty()) {
            List<T> actions = List.copyOf(tail);
            append(
                    heldBytes + tailBytes <= spill.thresholdBytes()
                            ? new Chunk<>(() -> actions, tailBytes)
                            : spilled(actions));
            tail.clear();
            tailBytes = 0;
        }
    }

    private Chunk<T> spilled(List<T> actions) {
        actions.forEach(packed::add);
        int length = packed.size();
        long start = packed.moveTo(spill);
        return new Chunk<>(() -> PackedActions.readAll(spill.read(start, ByteBuffer.allocate(length)), kind), 0);
    }
}
