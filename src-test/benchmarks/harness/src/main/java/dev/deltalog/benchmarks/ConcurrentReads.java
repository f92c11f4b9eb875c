package dev.deltalog.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Many threads that each list a whole table, and must all give the same answer. */
public final class ConcurrentReads {
    private static final int THREADS = 16;

    private ConcurrentReads() {}

    /** The function opens a table, and its result lists that snapshot in any thread. */
    public static Operations.Work prepare(Run run, boolean shareSnapshot, Function<Path, Consumer<Digest>> open)
            throws IOException {
        List<Path> copies = new ArrayList<>();
        while (copies.size() < (shareSnapshot ? 1 : THREADS)) {
            copies.add(run.copy());
        }
        return () -> read(copies.stream().map(open).toList());
    }

    private static void read(List<Consumer<Digest>> snapshots) {
        Executor newThread = task -> new Thread(task).start();
        List<CompletableFuture<String>> reads = IntStream.range(0, THREADS)
                .mapToObj(i ->
                        CompletableFuture.supplyAsync(() -> answer(snapshots.get(i % snapshots.size())), newThread))
                .toList();
        List<String> answers =
                reads.stream().map(CompletableFuture::join).distinct().toList();
        if (answers.size() != 1) {
            throw new IllegalStateException("The threads disagree: " + answers);
        }
    }

    private static String answer(Consumer<Digest> snapshot) {
        Digest files = new Digest(false);
        snapshot.accept(files);
        return files.toString();
    }
}
