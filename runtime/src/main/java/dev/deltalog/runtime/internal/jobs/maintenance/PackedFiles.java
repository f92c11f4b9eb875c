package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.runtime.internal.io.SpillFile;
import dev.deltalog.runtime.internal.io.concurrent.HeapShare;
import dev.deltalog.runtime.internal.io.concurrent.MemoryBudget;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Paths and sizes in blocks of bytes, which go to a temporary file once there are many. One thread adds them, before any reads. */
final class PackedFiles {
    private static final int MAX_BLOCK_FILES = 10_000;

    private final List<Supplier<byte[]>> blocks = new ArrayList<>();
    private final List<Sized> newest = new ArrayList<>();
    private final SpillFile spill;
    private long heldBytes;
    private long newestChars;

    record Sized(String path, long size) {}

    PackedFiles(MemoryBudget budget) {
        this.spill = new SpillFile(budget, HeapShare.PACKED_PATHS);
    }

    void add(String path, long size) {
        newest.add(new Sized(path, size));
        newestChars += path.length();
        if (newest.size() == MAX_BLOCK_FILES || newestChars > spill.thresholdBytes()) {
            byte[] block = pack(newest);
            heldBytes += block.length;
            blocks.add(heldBytes <= spill.thresholdBytes() ? () -> block : spill.write(block));
            newest.clear();
            newestChars = 0;
        }
    }

    /** The files in the order of adding, some thousands at a time. */
    void forEachBlock(Consumer<List<Sized>> action) {
        blocks.forEach(block -> action.accept(unpack(block.get())));
        if (!newest.isEmpty()) {
            action.accept(newest);
        }
    }

    Stream<Sized> stream() {
        return Stream.concat(blocks.stream().flatMap(block -> unpack(block.get()).stream()), newest.stream());
    }

    /** No path holds a NUL. */
    private static byte[] pack(List<Sized> files) {
        StringBuilder text = new StringBuilder();
        files.forEach(file ->
                text.append(file.path()).append('\0').append(file.size()).append('\0'));
        return text.toString().getBytes(StandardCharsets.UTF_8);
    }

    private static List<Sized> unpack(byte[] block) {
        String[] fields = new String(block, StandardCharsets.UTF_8).split("\0", -1);
        return IntStream.range(0, fields.length / 2)
                .mapToObj(i -> new Sized(fields[2 * i], Long.parseLong(fields[2 * i + 1])))
                .toList();
    }
}
