package dev.deltalog.interop.stores;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.DeletionVectors;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.RowIndexes;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.Store;
import dev.deltalog.runtime.internal.io.StoredFile;
import dev.deltalog.runtime.maintenance.Clone;
import dev.deltalog.runtime.maintenance.Vacuum;
import dev.deltalog.runtime.maintenance.VacuumOptions;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every real store must do. */
abstract class StoreContract extends RowsContract {
    private static final int WRITERS = 3;
    private static final int APPENDS = 8;

    /** The log of a table, whose store publishes the version and then fails to say so. */
    abstract DeltaLog losingAnswers(Path root, long version);

    @Test
    void aSecondPutLosesAndAFailedOnePublishesNothing() throws IOException {
        Path directory = newDirectory();
        Path file = new Path(directory, "1");
        Store storage = store();

        assertThatThrownBy(() -> storage.putIfAbsent(file, out -> {
                    out.write(new byte[100_000]);
                    throw new IOException("torn");
                }))
                .hasMessage("torn");
        assertThat(storage.putIfAbsent(file, out -> out.write('a'))).isTrue();
        assertThat(storage.putIfAbsent(file, out -> out.write('b'))).isFalse();
        try (InputStream in = storage.open(storage.list(directory, "").get(0))) {
            assertThat(in).hasContent("a");
        }
        storage.overwrite(file, out -> out.write('c'));
        try (InputStream in = storage.open(file)) {
            assertThat(in).hasContent("c");
        }
        storage.delete(file);
        storage.delete(file);
        assertThat(storage.list(directory, "")).isEmpty();
    }

    @Test
    void aDeepCloneGoesToDiskAndBack(@TempDir java.nio.file.Path disk) throws IOException {
        Path root = newDirectory();
        DeltaLog source = createTable(root);
        DeltaLog local = DeltaLog.forTable(configuration(), disk.toUri().toString());
        Path back = newDirectory();
        for (String name : List.of("a", "b")) {
            store().putIfAbsent(new Path(root, name), out -> out.write(name.charAt(0)));
            append(source, name);
            Clone.planDeep(
                            Clone.planDeep(source.snapshot(), local).apply().snapshot(),
                            DeltaLog.forTable(configuration(), back))
                    .apply();
            assertThat(text(new Path(back, name))).isEqualTo(name);
        }
        assertThat(paths(DeltaLog.forTable(configuration(), back).snapshot())).containsExactlyInAnyOrder("a", "b");
    }

    @Test
    void aFileOfSeveralPartsIsPublishedInTheSameWay() throws IOException {
        Path file = new Path(newDirectory(), "large");
        byte[] content = new byte[9 << 20];
        new Random(1).nextBytes(content);
        Store.Content inPieces = out -> {
            for (int at = 0; at < content.length; at += 1 << 20) {
                out.write(content, at, 1 << 20);
            }
        };

        assertThatThrownBy(() -> store().putIfAbsent(file, out -> {
                    inPieces.writeTo(out);
                    throw new IOException("torn");
                }))
                .hasMessage("torn");
        assertThat(store().stat(file)).isEmpty();
        assertThat(store().putIfAbsent(file, inPieces)).isTrue();
        assertThat(store().putIfAbsent(file, out -> out.write(new byte[content.length])))
                .isFalse();
        try (InputStream in = store().open(file)) {
            assertThat(Arrays.equals(in.readAllBytes(), content)).isTrue();
        }
    }

    @Test
    void listsAllPagesOfOneDirectoryFromAnyName() throws IOException {
        Path root = newDirectory();
        Path log = new Path(root, "_delta_log");
        Store store = store();
        List<String> names = Stream.concat(
                        IntStream.range(0, 3 * PAGE).mapToObj("%020d.json"::formatted), Stream.of("_last_checkpoint"))
                .toList();
        for (String name : names) {
            store.putIfAbsent(new Path(log, name), out -> out.write('a'));
        }
        // In a bucket's order, these come just before the directory's files, among them and just after them.
        for (String stranger : List.of(
                "/_delta_log.json",
                "/_delta_log/_commits/1.json",
                "/_delta_log/_staged_commits/1.json",
                "/_delta_log0/1.json",
                "/part.parquet",
                "2/_delta_log/%020d.json".formatted(99))) {
            store.putIfAbsent(new Path(root + stranger), out -> out.write('a'));
        }

        assertThat(store.list(log, "")).map(StoredFile::name).isEqualTo(names);
        for (int first : new int[] {0, 5, 3 * PAGE - 1, 3 * PAGE}) {
            assertThat(store.list(log, "%020d".formatted(first)))
                    .map(StoredFile::name)
                    .isEqualTo(names.subList(first, names.size()));
        }
        assertThat(store.list(log, names.get(5), file -> !file.name().equals(names.get(2 * PAGE))))
                .map(StoredFile::name)
                .isEqualTo(names.subList(5, 2 * PAGE));
        assertThat(store.list(log, "z")).isEmpty();
        assertThat(new Storage(store).list(new Path(root, "_absent"), "0")).isEmpty();
    }

    @Test
    void aCommitWhoseAnswerIsLostStandsOnce() {
        Path root = newDirectory();
        DeltaLog log = createTable(root);

        assertThat(append(losingAnswers(root, 1), "a")).isEqualTo(1);
        assertThat(log.snapshot().getVersion()).isEqualTo(1);
        assertThat(paths(log.snapshot())).containsExactly("a");
    }

    @Test
    void vacuumDeletesOnlyGarbage() throws IOException {
        Path root = newDirectory();
        DeltaLog log = createTable(root);
        List<String> kept =
                List.of("k=a b%3A/j=1/live", "k=a b%3A/_hidden/x", "inner/_delta_log/0", "inner/x", "../my table2/x");
        List<String> strays = List.of("k=a b%3A/j=2/stray", "stray");
        for (String name : Stream.of(kept, strays, List.of("k=a b%3A/j=1/old"))
                .flatMap(List::stream)
                .toList()) {
            store().putIfAbsent(new Path(root, name), out -> out.write('a'));
        }
        append(log, "k=a%20b%253A/j=1/live");
        append(log, "k=a%20b%253A/j=1/old");
        log.snapshot()
                .newTransaction()
                .remove(file("k=a%20b%253A/j=1/old").remove())
                .commit("DELETE");
        assertThat(Vacuum.plan(log).getFiles().getCount()).isZero();
        DeltaLog later = inAMonth(root);

        assertThat(Vacuum.plan(later, VacuumOptions.defaults().withLite(true))
                        .apply()
                        .getDeletedFiles()
                        .getExamples())
                .containsExactly("k=a b%3A/j=1/old");
        assertThat(Vacuum.plan(later).apply().getDeletedFiles().getExamples()).isEqualTo(strays);
        assertThat(Vacuum.plan(later).apply().getDeletedFiles().getCount()).isZero();
        kept.forEach(name -> assertThat(text(new Path(root, name))).isEqualTo("a"));
    }

    @Test
    void deletionVectorsComeBack() {
        DeletionVectors vectors = createTable(newDirectory()).snapshot().deletionVectors();
        assertThat(vectors.read(vectors.write(RowIndexes.of(3, 7)))).isEqualTo(RowIndexes.of(3, 7));
    }

    @Test
    void racingWritersLoseNothing() throws Exception {
        Path root = newDirectory();
        DeltaLog log = createTable(root);
        Map<String, Long> acknowledged = new ConcurrentHashMap<>();
        List<Callable<Void>> writers = new ArrayList<>();
        for (int w = 0; w < WRITERS; w++) {
            String name = "writer" + w;
            DeltaLog own = DeltaLog.forTable(configuration(), root);
            writers.add(() -> {
                for (int i = 0; i < APPENDS; i++) {
                    acknowledged.put(name + "-" + i, append(own, name + "-" + i));
                }
                return null;
            });
        }
        ExecutorService threads = Executors.newFixedThreadPool(WRITERS);
        try {
            for (Future<Void> writer : threads.invokeAll(writers)) {
                writer.get();
            }
        } finally {
            threads.shutdown();
        }

        Map<String, Long> logged = new TreeMap<>();
        try (var commits = log.changes(1)) {
            commits.forEach(commit -> commit.getActions().stream()
                    .filter(AddFile.class::isInstance)
                    .forEach(add -> logged.put(((AddFile) add).getPath(), commit.getVersion())));
        }
        assertThat(logged).hasSize(WRITERS * APPENDS).isEqualTo(acknowledged);
        assertThat(log.snapshot().getVersion()).isEqualTo(WRITERS * APPENDS);
        assertThat(paths(log.snapshot())).hasSameElementsAs(acknowledged.keySet());
    }

    @Test
    void theCommandLineReadsAndWritesWithExtraJarsAndSettings() throws Exception {
        Path root = newDirectory();
        DeltaLog log = createTable(root);
        append(log, "a.parquet");

        assertThat(commandLine("files", root.toString())).contains("a.parquet");
        commandLine("checkpoint", root.toString());
        assertThat(store().exists(FileNames.checkpointFileSingular(log.getLogPath(), 1)))
                .isTrue();
    }

    private String commandLine(String command, String table) throws IOException, InterruptedException {
        List<String> words =
                new ArrayList<>(List.of(System.getProperty("deltalog.root") + "/deltalog", command, table));
        settings().forEach((key, value) -> words.addAll(List.of("--conf", key + "=" + value)));
        ProcessBuilder builder = new ProcessBuilder(words).redirectErrorStream(true);
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "v2"})
    void checkpointsCompactsAndCleansUp(String policy) throws InterruptedException {
        Path root = newDirectory();
        DeltaLog log = createTable(root);
        log.snapshot()
                .newTransaction()
                .setProperty("delta.checkpointPolicy", policy)
                .upgradeProtocol()
                .commit("SET");
        log.snapshot().checkpoint();
        Thread.sleep(1_100); // Clean-up keeps commits that share a file time, which may be in whole seconds.
        append(log, "a");
        log.snapshot().checkpoint();
        append(log, "b");
        append(log, "c");
        log.writeCompaction(3, 4);
        inAMonth(root).planCleanup().apply();

        assertThat(log.earliestVersion()).isEqualTo(2);
        assertThat(paths(log.snapshot())).containsExactlyInAnyOrder("a", "b", "c");
    }
}
