package dev.deltalog.interop.stores;

import static dev.deltalog.interop.stores.StoreFixture.append;
import static dev.deltalog.interop.stores.StoreFixture.paths;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deltalog.runtime.DeltaLog;
import dev.deltalog.runtime.Snapshot;
import dev.deltalog.runtime.files.FileNames;
import dev.deltalog.runtime.internal.io.Storage;
import dev.deltalog.runtime.internal.io.Storages;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.s3a.S3AFileSystem;
import org.apache.hadoop.fs.s3a.impl.S3ExpressStorage;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;

/** The requests that SeaweedFS gets, on a log of {@code -Ddeltalog.commits} commits. */
@EnabledIfEnvironmentVariable(named = "DELTALOG_S3_ENDPOINT", matches = ".+", disabledReason = "run under .ci/with-s3")
class S3RequestsTest extends RequestCounts {
    private final S3Test store = new S3Test();
    private String tableId;

    @Override
    int commits() {
        return Integer.getInteger("deltalog.commits", 5_000) / 10 * 10;
    }

    @Override
    String bucket() {
        return store.storeRoot().toUri().getHost();
    }

    @Override
    String startWithLog(String prefix, java.nio.file.Path scratch) throws Exception {
        try (S3AFileSystem s3 =
                (S3AFileSystem) FileSystem.newInstance(store.storeRoot().toUri(), configuration(store.server()))) {
            S3Client client = s3.getS3AInternals().getAmazonS3Client("uploading a log");
            new LongLog(
                            scratch,
                            (name, content) -> client.putObject(
                                    request -> request.bucket(bucket()).key(prefix + name),
                                    RequestBody.fromBytes(content)))
                    .write(commits());
        }
        tableId = prefix.substring(0, prefix.indexOf('/'));
        return store.server();
    }

    /** Commits that share a second are each raised by a millisecond. Those to come must be clear of the uploaded ones. */
    @BeforeAll
    void backdateTheUploadedLog() {
        Pattern entry = Pattern.compile("(<Key>" + tableId + "[^<]*?(\\d{20})\\.[^<]*</Key>.*?<LastModified>)[^<]*");
        Instant yesterday = Instant.now().minus(Duration.ofDays(1)).truncatedTo(ChronoUnit.SECONDS);
        proxy.rewriteListings(page -> entry.matcher(page)
                .replaceAll(found -> Long.parseLong(found.group(2)) <= commits()
                        ? Matcher.quoteReplacement(found.group(1) + yesterday)
                        : "$0"));
    }

    @Override
    Map<String, String> settings(String endpoint) {
        return store.settings(endpoint);
    }

    /** A new table whose one file is in a checkpoint of version 1. */
    private DeltaLog checkpointedTable(Configuration configuration) {
        DeltaLog table = DeltaLog.forTable(configuration, store.newDirectory());
        table.createTable(StoreFixture.SCHEMA).commit("CREATE TABLE");
        append(table, "a");
        table.snapshot().checkpoint();
        return table;
    }

    /** Stands in for a bucket of S3 Express, as far as S3A says so. */
    public static final class Express extends S3AFileSystem {
        @Override
        public boolean hasPathCapability(Path path, String capability) throws IOException {
            return capability.equals(S3ExpressStorage.STORE_CAPABILITY_S3_EXPRESS_STORAGE)
                    || super.hasPathCapability(path, capability);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "fs.s3a.impl, dev.deltalog.interop.stores.S3RequestsTest$Express",
        "fs.s3a.list.version, 1",
        "deltalog.listFromName, false"
    })
    void whereNoListingStartsAtANameItIsWhole(String setting, String value) {
        DeltaLog table = checkpointedTable(configuration(proxy.endpoint(), setting, value));
        assertThat(requestsOf(() -> assertThat(paths(table.snapshot())).containsExactly("a")))
                .anyMatch(request -> request.target().contains("prefix="))
                .noneMatch(request -> request.target().contains("start-after"));
    }

    /** A listed file is opened without a request, so only the first read finds out what became of it. */
    @ParameterizedTest
    @CsvSource({"classic, true", "classic, false", "analytics, true", "analytics, false"})
    void aCheckpointThatWasReplacedOrDeletedSinceTheListingIsPassedOver(String stream, boolean replaced) {
        Configuration configuration = configuration(proxy.endpoint(), STREAM_TYPE, stream);
        DeltaLog table = checkpointedTable(configuration);
        Snapshot listed = table.snapshot();
        Storage storage = Storages.forPath(configuration, table.getTableRoot());
        Path checkpoint = FileNames.checkpointFileSingular(table.getLogPath(), 1);
        if (replaced) {
            storage.overwrite(checkpoint, out -> out.write(new byte[100_000]));
        } else {
            storage.delete(checkpoint);
        }
        assertThat(paths(listed)).containsExactly("a");
    }
}
