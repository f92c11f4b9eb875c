package dev.deltalog.interop.stores;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.files.FileNames;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** Google's connector on Hadoop's defaults: no setting names its class or spells out a size. */
class GcsTest extends HttpStoreContract {
    private final GcsStandIn standIn = new GcsStandIn();

    GcsTest() throws IOException {}

    @AfterAll
    void stop() {
        standIn.close();
    }

    @Test
    void anEmptyPageDoesNotEndAListing() {
        DeltaLog log = createTable(newDirectory());
        List.of("a", "b", "c").forEach(path -> append(log, path));
        standIn.giveEmptyPageAt(
                FileNames.checksumFile(log.getLogPath(), 2).toUri().getPath().substring(1));

        assertThat(log.snapshot().getVersion()).isEqualTo(3);
        assertThat(log.history()).hasSize(4);
    }

    @Override
    String server() {
        return standIn.endpoint();
    }

    @Override
    Map<String, String> settings(String endpoint) {
        return Map.ofEntries(
                entry("fs.gs.storage.root.url", endpoint + "/"),
                entry("fs.gs.auth.type", "UNAUTHENTICATED"),
                entry("fs.gs.project.id", "dummy"),
                entry("fs.gs.client.type", "HTTP_API_CLIENT"),
                entry("fs.gs.grpc.enable", "false"),
                entry("fs.gs.metrics.sink", "NONE"),
                entry("fs.gs.hierarchical.namespace.folders.enable", "false"),
                entry("fs.gs.hierarchical.namespace.folders.optimization.enable", "false"),
                entry("fs.gs.http.max.retry", "1"),
                entry("fs.gs.outputstream.upload.chunk.size", "8m"),
                entry("fs.gs.list.max.items.per.call", String.valueOf(PAGE)));
    }

    @Override
    Path storeRoot() {
        return new Path("gs://" + GcsStandIn.BUCKET + "/tables");
    }
}
