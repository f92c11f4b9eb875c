package dev.deltalog.interop.stores;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.model.AddFile;
import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.internal.io.Clients;
import dev.deltalog.runtime.internal.io.Storages;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;

/** How long the clients of a real connector live, though nobody closes a table. */
abstract class ClientContract extends StoreFixture {
    @Test
    void closingAllFileSystemsSparesTablesAndOpenStreams() throws IOException {
        DeltaLog log = createTable(newDirectory());
        append(log, "a");
        Snapshot snapshot = log.snapshot();
        try (InputStream in = store().open(FileNames.deltaFile(log.getLogPath(), 1))) {
            FileSystem.closeAll();
            assertThat(new String(in.readAllBytes(), UTF_8)).contains("\"add\"");
        }

        assertThat(append(log, "b")).isEqualTo(2);
        assertThat(paths(snapshot.update())).containsExactlyInAnyOrder("a", "b");
    }

    @Test
    void thousandsOfTablesShareOneClient() throws IOException {
        Configuration configuration = configuration();
        // One table stays open, as in a service, or a pause of a second would let the client go.
        DeltaLog kept = createTable(newDirectory());
        Set<FileSystem> clients = Collections.newSetFromMap(new IdentityHashMap<>());
        for (int i = 0; i < 2_000; i++) {
            clients.add(clientOf(configuration));
        }
        clients.add(clientOf(configuration()));
        assertThat(clients).hasSize(1);
        assertThat(kept.exists()).isTrue();
    }

    @Test
    void theClientsOfTablesWithSettingsOfTheirOwnAreClosed() throws IOException {
        List<Path> witnesses = new ArrayList<>();
        for (int tenant = 0; tenant < 3; tenant++) {
            Configuration configuration = configuration();
            configuration.setInt("tenant", tenant);
            DeltaLog log = DeltaLog.forTable(configuration, newDirectory());
            log.createTable(SCHEMA).commit("CREATE TABLE");
            // Hadoop deletes such a file when the client closes.
            Path witness = FileNames.deltaFile(log.getLogPath(), 0);
            assertThat(clientOf(configuration).deleteOnExit(witness)).isTrue();
            witnesses.add(witness);
        }

        Clients.idleFor(Duration.ofMinutes(1));

        for (Path witness : witnesses) {
            assertThat(store().exists(witness)).as("%s", witness).isFalse();
        }
    }

    @Test
    void snapshotsAndSplitsOutliveTheirLogAndItsClient() throws Exception {
        Configuration configuration = configuration();

        Path root = createTable(newDirectory()).getTableRoot();
        append(DeltaLog.forTable(configuration, root), "a");
        Snapshot snapshot = DeltaLog.forTable(configuration, root).snapshot();
        FileSystem before = clientOf(configuration);
        Clients.idleFor(Duration.ofMinutes(1));
        assertThat(clientOf(configuration)).isNotSameAs(before);

        assertThat(paths(snapshot)).containsExactly("a");
        assertThat(snapshot.scan().splits().stream().flatMap(split -> split.files(configuration)))
                .map(AddFile::getPath)
                .containsExactly("a");
    }

    /** Opens a new table, and finds its client by way of a plugged store, which is handed it. */
    FileSystem clientOf(Configuration configuration) throws IOException {
        List<FileSystem> seen = new ArrayList<>();
        Path root = newDirectory();
        Storages.forPath(configuration, root, (fileSystem, file, content) -> seen.add(fileSystem))
                .store()
                .putIfAbsent(root, out -> {});
        return seen.get(0);
    }
}
