package dev.deltalog.runtime.internal.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.runtime.CorruptLogException;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.TableFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DirectoryNamesTest {
    @TempDir
    Path folder;

    /** Each foreign change follows one of the store's own at once, so most fall into the same tick of the disk's clock. */
    @Test
    void listsWhatAFreshStoreLists() throws IOException {
        Random random = new Random(26);
        var directory = new org.apache.hadoop.fs.Path(folder.toUri());
        LocalStore store = new LocalStore(1);
        for (int step = 0; step < 600; step++) {
            String name = Integer.toString(100 + random.nextInt(60));
            var file = new org.apache.hadoop.fs.Path(directory, name);
            switch (random.nextInt(8)) {
                case 0, 1, 2 -> store.putIfAbsent(file, out -> out.write(1));
                case 3 -> store.overwrite(file, out -> out.write(2));
                case 4 -> store.delete(file);
                case 5 -> Files.deleteIfExists(folder.resolve(name));
                case 6 -> Files.writeString(folder.resolve(name), "foreign");
                default -> store.putIfAbsent(file, out -> Files.writeString(folder.resolve(name + "x"), "meanwhile"));
            }
            if (random.nextBoolean()) {
                String first = random.nextInt(5) == 0 ? "" : Integer.toString(100 + random.nextInt(60));
                assertThat(store.list(directory, first))
                        .as("step %d", step)
                        .isEqualTo(new LocalStore().list(directory, first));
            }
        }
    }

    @Test
    void aLongLogStillShowsALostCommitACleanUpAndANewTable() throws IOException {
        TableFixture table = TableFixture.create(folder.resolve("t"));
        for (int i = 0; i < DirectoryNames.LONG_DIRECTORY; i++) {
            Files.createFile(table.logFile("." + i));
        }
        Files.setLastModifiedTime(table.logFile(""), FileTime.fromMillis(0));
        Snapshot first = table.log.snapshot();
        Snapshot known = append(append(first, "a"), "b");
        assertThat(known.update()).isSameAs(known);

        Files.copy(table.commitFile(2), table.commitFile(500));
        assertThatThrownBy(known::update).isInstanceOf(CorruptLogException.class);
        assertThatThrownBy(() -> append(known, "c")).hasMessageContaining("version 3 is missing");
        table.deleteCommits(500);

        assertThat(known.update()).isSameAs(known);
        Snapshot foreign = append(append(table.open().snapshot(), "c"), "d");
        foreign.checkpoint();
        table.deleteCommits(0, 1, 2, 3);
        assertThatThrownBy(() -> append(known, "e")).hasMessageContaining("version 3 is missing");
        assertThat(known.update().getVersion()).isEqualTo(4);

        Files.move(table.root, folder.resolve("old"));
        TableFixture.create(table.root);
        assertThat(foreign.update().getVersion()).isZero();
        assertThat(known.update().getMetadata().getId())
                .isNotEqualTo(known.getMetadata().getId());
    }

    private static Snapshot append(Snapshot snapshot, String path) {
        return snapshot.newTransaction()
                .add(TableFixture.file(path, 1))
                .commit("WRITE")
                .snapshot();
    }
}
