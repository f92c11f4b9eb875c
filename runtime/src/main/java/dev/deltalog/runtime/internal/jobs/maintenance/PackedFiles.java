package dev.deltalog.runtime.internal.jobs.maintenance;

import dev.deltalog.runtime.internal.io.SpillFile;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Paths and sizes in blocks of bytes, which go to a temporary file once there are many. One thread adds them, before any reads. */
final class PackedFiles {
    private static final int BLOCK_FILES = 10_000;
    private static final long MAX_HELD_BYTES = 16 << 20;

    private final List<Supplier<byte[]>> blocks = new ArrayList<>();
    private final List<Sized> newest = new ArrayList<>();
    private final SpillFile spill = new SpillFile();
    private long heldBytes;

    record Sized(String path, long size) {}

    void add(String path, long size) {
        newest.add(new Sized(path, size));
        if (newest.size() == BLOCK_FILES) {
            byte[] block = pack(newest);
            heldBytes += block.length;
            blocks.add(heldBytes <= MAX_HELD_BYTES ? () -> block : spill.write(block));
            newest.clear();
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
        return IntStream.range(0, BLOCK_FILES)
                .mapToObj(i -> new Sized(fields[2 * i], Long.parseLong(fields[2 * i + 1])))
                .toList();
    }
}
