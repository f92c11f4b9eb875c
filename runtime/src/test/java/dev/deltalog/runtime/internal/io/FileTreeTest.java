package dev.deltalog.runtime.internal.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.runtime.StorageException;
import dev.deltalog.runtime.internal.io.TreeEntry.Kind;
import dev.deltalog.runtime.internal.io.concurrent.Workers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(booleans = {false, true})
class FileTreeTest {
    @Parameter
    boolean throughHadoop;

    @TempDir
    Path temporary;

    private Path folder;
    private FileTree tree;

    @BeforeEach
    void open() {
        Configuration configuration = new Configuration(false);
        if (throughHadoop) {
            configuration.set("fs.file.impl", StoreContractTest.CallersFileSystem.class.getName());
        }
        folder = temporary.resolve("a b%20+c");
        var root = new org.apache.hadoop.fs.Path(folder.toString());
        Storage storage = Storages.forPath(configuration, root);
        tree = new FileTree(storage, new Workers(3, null), storage.qualify(root));
    }

    private Path write(String path) throws IOException {
        Files.createDirectories(folder.resolve(path).getParent());
        return Files.writeString(folder.resolve(path), "abc");
    }

    private List<String> walk() {
        List<String> seen = new ArrayList<>();
        tree.walk(directory -> !directory.name().startsWith("_"), entry -> seen.add(entry.kind() + " " + entry.path()));
        return seen;
    }

    @Test
    void showsEachEntryOnceAndEntersOnlyWhatIsWanted() throws IOException {
        write("top");
        write("k=a:b %41/deep/x");
        write("_hidden/y");

        assertThat(walk())
                .containsExactlyInAnyOrder(
                        "FILE top",
                        "DIRECTORY k=a:b %41",
                        "DIRECTORY k=a:b %41/deep",
                        "FILE k=a:b %41/deep/x",
                        "DIRECTORY _hidden");
        StoredFile file = tree.entry("k=a:b %41/deep/x").orElseThrow().toStoredFile(tree.root());
        assertThat(tree.storage().open(file)).hasContent("abc");
        assertThat(tree.entry("absent")).isEmpty();
    }

    @Test
    void followsNoLink() throws IOException {
        write("real/x");
        Files.createSymbolicLink(folder.resolve("inside"), Path.of("real"));
        Files.createSymbolicLink(folder.resolve("outside"), temporary);

        assertThat(walk()).containsExactlyInAnyOrder("DIRECTORY real", "FILE real/x", "LINK inside", "LINK outside");
        assertThat(tree.entry("inside").orElseThrow().kind()).isEqualTo(Kind.LINK);
        assertThat(tree.target("inside")).contains("real");
        assertThat(tree.target("outside")).isEmpty();
    }

    @Test
    void aMissingRootIsEmptyButAFileIsNoRoot() throws IOException {
        assertThat(walk()).isEmpty();
        Files.writeString(folder, "");
        assertThatThrownBy(this::walk).isInstanceOf(StorageException.class).hasMessageContaining("Cannot list");
    }

    @Test
    void deletesFilesAndOnlyEmptyDirectories() throws IOException {
        write("a/x");
        write("b/y");
        write("c");

        assertThat(tree.delete(List.of("a/x", "absent", "b"), () -> {})).containsOnlyKeys("b");
        assertThat(tree.deleteEmptyDirectories(List.of("a", "b", "c", "absent")))
                .isEqualTo(1);
        assertThat(walk()).containsExactlyInAnyOrder("DIRECTORY b", "FILE b/y", "FILE c");
    }
}
