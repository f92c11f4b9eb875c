package dev.deltalog.runtime.internal.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deltalog.model.DeltaLogException;
import dev.deltalog.runtime.AtomicStore;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each scheme's method, on local disk dressed up as that store. */
class PublishersTest {
    @TempDir
    java.nio.file.Path folder;

    /** Answers to any scheme. Like HDFS and ABFS, it returns false from a rename onto a file. */
    public static final class Disguised extends RawLocalFileSystem {
        private URI disguise;

        @Override
        public void initialize(URI uri, Configuration configuration) throws IOException {
            disguise = URI.create(uri.getScheme() + ":///");
            super.initialize(uri, configuration);
        }

        @Override
        public URI getUri() {
            return disguise == null ? super.getUri() : disguise;
        }

        @Override
        public boolean rename(Path from, Path to) throws IOException {
            return !exists(to) && !getConf().getBoolean("rename.fails", false) && super.rename(from, to);
        }
    }

    private static Configuration configuration(String scheme) {
        Configuration configuration = new Configuration(false);
        configuration.set("fs." + scheme + ".impl", Disguised.class.getName());
        configuration.setBoolean("fs." + scheme + ".impl.disable.cache", true);
        return configuration;
    }

    private Path file(String scheme) {
        return new Path(scheme + ":" + folder.resolve("1"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"hdfs", "abfs", "abfss", "gs"})
    void knownStoresKeepTheFirstFile(String scheme) throws IOException {
        Store storage = Storages.forPath(configuration(scheme), file(scheme)).store();
        assertThat(storage.putIfAbsent(file(scheme), out -> out.write('a'))).isTrue();
        assertThat(storage.putIfAbsent(file(scheme), out -> out.write('b'))).isFalse();
        assertThat(folder.resolve("1")).hasContent("a");
        storage.overwrite(file(scheme), out -> out.write('c'));
        assertThat(folder.resolve("1")).hasContent("c");
        assertThat(folder.toFile().list()).containsExactly("1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"abfs", "gs"})
    void contentThatFailsPublishesNothing(String scheme) {
        Store storage = Storages.forPath(configuration(scheme), file(scheme)).store();
        assertThatThrownBy(() -> storage.putIfAbsent(file(scheme), out -> {
                    out.write(new byte[100_000]);
                    throw new IOException("torn");
                }))
                .hasMessage("torn");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aFalseRenameWithNoTargetIsNotALostRace() {
        Configuration configuration = configuration("abfs");
        configuration.setBoolean("rename.fails", true);
        Store storage = Storages.forPath(configuration, file("abfs")).store();
        assertThatThrownBy(() -> storage.putIfAbsent(file("abfs"), out -> out.write('a')))
                .isInstanceOf(IOException.class);
    }

    @Test
    void anUnknownSchemeIsRefusedForWriting() {
        Store storage = Storages.forPath(configuration("other"), file("other")).store();
        assertThatThrownBy(() -> storage.putIfAbsent(file("other"), out -> out.write('a')))
                .isInstanceOf(DeltaLogException.class)
                .hasMessageContainingAll("'other'", "AtomicStore");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void anS3ClientWithoutConditionalCreateIsRefused() {
        Store storage = Storages.forPath(configuration("s3a"), file("s3a")).store();
        assertThatThrownBy(() -> storage.putIfAbsent(file("s3a"), out -> out.write('a')))
                .isInstanceOf(DeltaLogException.class)
                .hasMessageContaining("3.4.2");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aPluggedStoreWritesAnyScheme() throws IOException {
        AtomicStore store = (fileSystem, file, content) -> {
            try (OutputStream out = fileSystem.create(file, false)) {
                content.writeTo(out);
                return true;
            } catch (FileAlreadyExistsException e) {
                return false;
            }
        };
        Store storage =
                Storages.forPath(configuration("other"), file("other"), store).store();
        assertThat(storage.putIfAbsent(file("other"), out -> out.write('a'))).isTrue();
        assertThat(storage.putIfAbsent(file("other"), out -> out.write('b'))).isFalse();
        storage.overwrite(file("other"), out -> out.write('c'));
        assertThat(folder.resolve("1")).hasContent("c");
    }

    @Test
    void aPathWithNoSchemeGoesToTheDefaultFileSystem() {
        Configuration configuration = configuration("other");
        configuration.set("fs.defaultFS", "other:///");
        assertThat(Storages.forPath(configuration, new Path("/t")).store().qualify(new Path("/t")))
                .hasToString("other:/t");
        assertThat(Storages.forPath(configuration, new Path("file:/t")).store()).isInstanceOf(LocalStore.class);
    }

    @Test
    void aMissingConnectorIsNamed() {
        assertThatThrownBy(() -> Storages.forPath(new Configuration(false), new Path("absent:/t"))
                        .store())
                .isInstanceOf(DeltaLogException.class)
                .hasMessageContainingAll("absent:/t", "connector");
    }
}
