package dev.deltalog.runtime.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Both implementations keep one contract. */
@ParameterizedClass
@ValueSource(booleans = {false, true})
class StoreContractTest {
    @Parameter
    boolean throughHadoop;

    @TempDir
    java.nio.file.Path temporary;

    private java.nio.file.Path folder;
    private Path directory;
    private Store storage;

    public static final class CallersFileSystem extends LocalFileSystem {}

    @BeforeEach
    void open() {
        Configuration configuration = new Configuration(false);
        if (throughHadoop) {
            configuration.set("fs.file.impl", CallersFileSystem.class.getName());
        }
        folder = temporary.resolve("a b%20+c");
        storage = Storages.forPath(configuration, new Path(folder.toString())).store();
        directory = storage.qualify(new Path(folder.toString()));
        assertThat(storage).isInstanceOf(throughHadoop ? HadoopStore.class : LocalStore.class);
    }

    private boolean put(String name, String text) throws IOException {
        return storage.putIfAbsent(new Path(directory, name), out -> out.write(text.getBytes(UTF_8)));
    }

    private String read(String name) throws IOException {
        try (InputStream in = storage.open(new Path(directory, name))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private List<String> namesOnDisk() throws IOException {
        try (Stream<java.nio.file.Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).toList();
        }
    }

    @Test
    void theFirstPutWinsAndLeavesNoDebris() throws IOException {
        assertThat(put("1", "first")).isTrue();
        assertThat(put("1", "second")).isFalse();
        assertThat(read("1")).isEqualTo("first");
        assertThat(namesOnDisk()).containsExactly("1");
    }

    @Test
    void oneOfManyRacingPutsWins() throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(4);
        try {
            for (int round = 0; round < 20; round++) {
                String name = "race" + round;
                Callable<Boolean> racer = () -> put(name, "x");
                int winners = 0;
                for (Future<Boolean> result : threads.invokeAll(Collections.nCopies(4, racer))) {
                    winners += result.get() ? 1 : 0;
                }
                assertThat(winners).isOne();
            }
        } finally {
            threads.shutdown();
        }
    }

    @Test
    void contentThatFailsPublishesNothing() throws IOException {
        put("1", "kept");
        Store.Content torn = out -> {
            out.write(new byte[100_000]);
            throw new IOException("torn");
        };
        assertThatThrownBy(() -> storage.putIfAbsent(new Path(directory, "2"), torn))
                .hasMessage("torn");
        assertThatThrownBy(() -> storage.overwrite(new Path(directory, "1"), torn))
                .hasMessage("torn");
        assertThat(namesOnDisk()).containsExactly("1");
        assertThat(read("1")).isEqualTo("kept");
    }

    @Test
    void overwritingRemovesHadoopsStaleChecksum() throws IOException {
        put("hint", "old");
        Files.writeString(folder.resolve(".hint.crc"), "stale");
        assertThat(read("hint")).isEqualTo("old");
        storage.overwrite(new Path(directory, "hint"), out -> out.write('n'));
        assertThat(read("hint")).isEqualTo("n");
        assertThat(namesOnDisk()).containsExactly("hint");
    }

    @Test
    void listsPlainFilesInOrderFromAName() throws IOException {
        for (String name : List.of("3", "1", "2", "4/inner")) {
            put(name, "abc");
        }
        List<StoredFile> files = storage.list(directory, "2");
        assertThat(files).map(StoredFile::name).containsExactly("2", "3");
        assertThat(storage.stat(new Path(directory, "2"))).contains(files.get(0));
        assertThat(files.get(0).size()).isEqualTo(3);
        assertThat(storage.stat(new Path(directory, "4"))).isEmpty();
        assertThat(storage.exists(new Path(directory, "4"))).isTrue();
    }

    @Test
    void aMissingFileIsAlwaysFileNotFound() throws IOException {
        assertThatThrownBy(() -> storage.list(directory, "")).isInstanceOf(FileNotFoundException.class);
        put("plain", "x");
        assertThatThrownBy(() -> read("other")).isInstanceOf(FileNotFoundException.class);
        assertThatThrownBy(() -> read("plain/below")).isInstanceOf(FileNotFoundException.class);
        assertThatThrownBy(() -> storage.list(new Path(directory, "plain"), ""))
                .isInstanceOf(FileNotFoundException.class);
        assertThat(storage.exists(new Path(directory, "plain/below"))).isFalse();
        storage.delete(new Path(directory, "other"));
        storage.delete(new Path(directory, "plain"));
        assertThat(namesOnDisk()).isEmpty();
    }

    @Test
    void readsByPosition() throws IOException {
        put("1", "abcdef");
        byte[] buffer = new byte[2];
        try (RandomAccessInput in =
                storage.openRandomAccess(storage.list(directory, "").get(0))) {
            in.readFully(3, buffer, 0, 2);
            assertThat(buffer).asString(UTF_8).isEqualTo("de");
            assertThatThrownBy(() -> in.readFully(5, buffer, 0, 2)).isInstanceOf(EOFException.class);
        }
    }
}
