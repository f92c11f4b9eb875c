package dev.deltalog.runtime.internal.jobs.verify;

import dev.deltalog.model.AddFile;
import dev.deltalog.model.DeletionVectorDescriptor;
import dev.deltalog.runtime.internal.io.SpillFile;
import dev.deltalog.runtime.internal.io.concurrent.HeapShare;
import dev.deltalog.runtime.internal.jobs.verify.PlainState.LiveFile;
import dev.deltalog.runtime.internal.log.TableContext;
import dev.deltalog.runtime.internal.paths.FileKey;
import dev.deltalog.runtime.internal.paths.FileKeys;
import dev.deltalog.runtime.internal.paths.Fingerprint;
import dev.deltalog.runtime.internal.paths.FingerprintTable;
import dev.deltalog.runtime.internal.protocol.PackedActions;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The live files of a replay, by path. When they are many, they go to a temporary file, and only a fingerprint of each path stays in
 * memory.
 */
final class LiveFileTable implements AutoCloseable {
    private static final int BYTES_PER_HELD_PATH = 400;
    /** Looking up one path reads its whole block. */
    private static final int BLOCK_PATHS = 16;

    private final FileKeys fileKeys;
    private final SpillFile spill;
    private final Map<FileKey, List<LiveFile>> held = new LinkedHashMap<>();
    /** A block has a line for each path, which is a length and the path's packed files. */
    private final List<Supplier<byte[]>> blocks = new ArrayList<>();
    /** The newest line of each spilled path, counted through all blocks. */
    private final FingerprintTable lineOfPath = new FingerprintTable(1);

    private final BitSet currentLines = new BitSet();
    private int size;
    private int pathsLiveTwice;

    LiveFileTable(TableContext table) {
        this.fileKeys = table.fileKeys();
        this.spill = new SpillFile(table.budget(), HeapShare.FILE_KEYS);
    }

    int size() {
        return size;
    }

    /** The live files at a path, with any deletion vector or none. */
    List<LiveFile> at(String path) {
        FileKey key = fileKeys.ofPath(path);
        List<LiveFile> files = held.get(key);
        return files != null ? files : read(lineOf(key));
    }

    Optional<LiveFile> find(String path, @Nullable DeletionVectorDescriptor vector) {
        return at(path).stream().filter(file -> file.has(vector)).findFirst();
    }

    /** Replaces or removes the file with this path and vector, and returns the one that was there. */
    @Nullable
    LiveFile set(String path, @Nullable DeletionVectorDescriptor vector, @Nullable LiveFile file) {
        FileKey key = fileKeys.ofPath(path);
        List<LiveFile> before = held.remove(key);
        if (before == null) {
            int line = lineOf(key);
            before = read(line);
            if (line >= 0) {
                currentLines.clear(line);
            }
        }
        LiveFile replaced = null;
        List<LiveFile> after = new ArrayList<>(1);
        for (LiveFile other : before) {
            if (other.has(vector)) {
                replaced = other;
            } else {
                after.add(other);
            }
        }
        if (file != null) {
            after.add(file);
        }
        size += after.size() - before.size();
        pathsLiveTwice += (after.size() > 1 ? 1 : 0) - (before.size() > 1 ? 1 : 0);
        if (!after.isEmpty()) {
            held.put(key, List.copyOf(after));
        }
        if (held.size() > spill.thresholdBytes() / BYTES_PER_HELD_PATH) {
            spillHeld();
        }
        return replaced;
    }

    Stream<LiveFile> stream() {
        return byPath().flatMap(List::stream);
    }

    /** The paths that are live under more than one deletion vector. */
    Stream<String> pathsLiveTwice() {
        return pathsLiveTwice == 0
                ? Stream.empty()
                : byPath().filter(files -> files.size() > 1)
                        .map(files -> files.get(0).path());
    }

    private Stream<List<LiveFile>> byPath() {
        return Stream.concat(
                held.values().stream(),
                IntStream.range(0, blocks.size()).boxed().flatMap(block -> {
                    List<ByteBuffer> lines = linesOf(block);
                    return IntStream.range(0, lines.size())
                            .filter(line -> currentLines.get(block * BLOCK_PATHS + line))
                            .mapToObj(line -> decode(lines.get(line)));
                }));
    }

    private void spillHeld() {
        PackedActions packed = new PackedActions();
        for (var entries = held.entrySet().iterator(); entries.hasNext(); ) {
            List<byte[]> lines = new ArrayList<>();
            while (lines.size() < BLOCK_PATHS && entries.hasNext()) {
                Map.Entry<FileKey, List<LiveFile>> entry = entries.next();
                int line = blocks.size() * BLOCK_PATHS + lines.size();
                lineOfPath.add(Fingerprint.of(entry.getKey()), line);
                currentLines.set(line);
                entry.getValue().forEach(file -> packed.add(file.asAdd()));
                lines.add(packed.take());
            }
            ByteBuffer block = ByteBuffer.allocate(
                    lines.stream().mapToInt(line -> Integer.BYTES + line.length).sum());
            lines.forEach(line -> block.putInt(line.length).put(line));
            blocks.add(spill.write(block.array()));
        }
        held.clear();
    }

    /** Negative unless the path's files are in a block. */
    private int lineOf(FileKey path) {
        return lineOfPath.isEmpty()
                ? -1
                : lineOfPath
                        .get(Fingerprint.of(path))
                        .map(line -> (int) line[0])
                        .filter(currentLines::get)
                        .orElse(-1);
    }

    private List<LiveFile> read(int line) {
        return line < 0 ? List.of() : decode(linesOf(line / BLOCK_PATHS).get(line % BLOCK_PATHS));
    }

    private List<ByteBuffer> linesOf(int block) {
        List<ByteBuffer> lines = new ArrayList<>();
        for (ByteBuffer in = ByteBuffer.wrap(blocks.get(block).get()); in.hasRemaining(); ) {
            int length = in.getInt();
            lines.add(in.slice(in.position(), length));
            in.position(in.position() + length);
        }
        return lines;
    }

    private static List<LiveFile> decode(ByteBuffer line) {
        return PackedActions.readAll(line, AddFile.class).stream()
                .map(LiveFile::of)
                .toList();
    }

    @Override
    public void close() {
        spill.close();
    }
}
